"""Remembers the rate limits that are too long for discord.py to sleep through, which it raises and then forgets."""

from collections.abc import Callable
from typing import Any

import discord
from discord.http import HTTPClient, Route

MESSAGE = "/channels/{channel_id}/messages/{message_id}"


def asked_wait(error: Exception) -> float:
    """Return the seconds that Discord asked us to wait, or 0 if the failure was not a rate limit."""
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    if isinstance(error, discord.HTTPException) and error.status == 429:
        return float(error.response.headers.get("Retry-After", 1))
    return 0


def is_edit(route: Route) -> bool:
    return (route.method, route.path) == ("PATCH", MESSAGE)


def install(http: HTTPClient, clock: Callable[[], float]) -> None:
    """Make a route raise RateLimited without a call until its wait is over, whoever asks, the library included."""
    send = http.request
    limited_until: dict[str, float] = {}

    async def request(route: Route, **options: Any) -> Any:
        nonlocal limited_until
        # A limit on editing an old message does not apply to the new one that replaces it.
        key = route.url if is_edit(route) else f"{route.key}:{route.major_parameters}"
        if (left := limited_until.get(key, 0) - clock()) > 0:
            raise discord.RateLimited(left)
        try:
            return await send(route, **options)
        except (discord.RateLimited, discord.HTTPException) as error:
            if wait := asked_wait(error):
                now = clock()
                limited_until = {other: until for other, until in limited_until.items() if until > now}
                limited_until[key] = now + wait
            raise

    http.request = request  # type: ignore[method-assign]
