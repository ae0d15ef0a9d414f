"""Every use of a private name of discord.py, each with its reason.

That is why its version is held to one minor release. tests/chat/test_patches.py fails if one of the names goes.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from types import SimpleNamespace
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.webhook.async_ import async_context

from bot.chat.transport.payloads import Json

OnResponse = Callable[[aiohttp.ClientResponse], None]
SWEEP_SECONDS = 30
log = logging.getLogger(__name__)


def install(client: discord.Client) -> None:
    _skip_building_messages(client)
    _announce_ready_servers(client)
    _drop_unreadable_events(client)
    _sweep_buckets_on_a_timer(client.http)


class _WebhookSession:
    """The session of one call, which shows rate-limit headers to `on_response` and hides them from the library.

    The library would sleep through any wait while it holds the token's lock, even after a call that succeeded.
    """

    def __init__(self, session: aiohttp.ClientSession, on_response: OnResponse, *, once: bool) -> None:
        self._session = session
        self._on_response = on_response
        self._once = once
        self._tried = False

    @asynccontextmanager
    async def request(self, method: str, url: str, **options: Any) -> AsyncIterator[object]:
        if self._once and self._tried:  # On macOS and Windows, the library also tries again after a reset.
            raise ConnectionResetError
        self._tried = True
        async with self._session.request(method, url, **options) as response:
            self._on_response(response)
            if response.status == 429 or (self._once and response.status >= 500):
                raise discord.HTTPException(response, None)
            headers = {"content-type": response.content_type}
            yield SimpleNamespace(status=response.status, reason=response.reason, text=response.text, headers=headers)


class WebhookRequester:
    """Sends plain JSON on an interaction's routes.

    The public responses hide rate limits, and repeat a follow-up that may have arrived.
    The caller sets the deadline, so that it covers the library's retries too.
    """

    def __init__(self, client: discord.Client) -> None:
        self._adapter, self._session = async_context.get(), client.http._HTTPClient__session  # type: ignore[attr-defined]

    def send(self, route: discord.http.Route, on_response: OnResponse, *, once: bool, **options: Any) -> Awaitable[Any]:
        session: Any = _WebhookSession(self._session, on_response, once=once)
        return self._adapter.request(route, session, **options)


def socket_of(client: discord.Client, shard_id: int) -> DiscordWebSocket | None:
    shard = client.get_shard(shard_id) if isinstance(client, discord.AutoShardedClient) else None
    socket = shard._parent.ws if shard else None
    return socket if isinstance(socket, DiscordWebSocket) else None


async def answers_heartbeat(socket: DiscordWebSocket, seconds: float) -> bool:
    """Send a heartbeat out of turn, and say whether anything then arrives in time. The library waits a minute."""
    if (keep_alive := socket._keep_alive) is None:
        return False
    asked_at, pause = time.perf_counter(), 0.001
    with suppress(OSError, discord.ConnectionClosed):
        await socket.send_heartbeat(keep_alive.beat())
    while keep_alive._last_recv < asked_at and seconds > 0:  # An answer raises no event, so it must be looked for.
        await asyncio.sleep(pause)
        seconds, pause = seconds - pause, min(2 * pause, 0.1)
    return keep_alive._last_recv >= asked_at


def _skip_building_messages(client: discord.Client) -> None:
    """Dispatch `on_raw_message` with the bare event, and ignore edits.

    All chatter in every server arrives, as does each board's edit, and the library would build a Message for each.
    """
    parsers = client._connection.parsers
    parsers["MESSAGE_CREATE"], parsers["MESSAGE_UPDATE"] = partial(client.dispatch, "raw_message"), lambda _: None


def _announce_ready_servers(client: discord.Client) -> None:
    """Dispatch `on_raw_ready`, which lists a shard's servers.

    The cache would keep the servers that removed the bot during a disconnection, so their removal is played first.
    """
    parsers = client._connection.parsers
    parse = parsers["READY"]

    def ready(event: Json) -> None:
        listed = {int(guild["id"]) for guild in event["guilds"]}
        for guild in [one for one in client.guilds if one.shard_id == event["shard"][0] and one.id not in listed]:
            parsers["GUILD_DELETE"]({"id": guild.id})
        parse(event)
        client.dispatch("raw_ready", event)

    parsers["READY"] = ready


def _drop_unreadable_events(client: discord.Client) -> None:
    """Log an event that a parser fails on, where the library would close every shard.

    READY is left to do that: a shard cannot work without it, and a restart may bring a better one.
    """

    def guarded(name: str, parse: Callable[[Any], None], event: Json) -> None:
        try:
            parse(event)
        except Exception:
            log.exception("A %s event could not be read, and is dropped", name)

    parsers = client._connection.parsers
    parsers.update({name: partial(guarded, name, parse) for name, parse in parsers.items() if name != "READY"})


def _sweep_buckets_on_a_timer(http: discord.http.HTTPClient) -> None:
    """Replace the sweep of rate-limit buckets, which runs for each new one and takes 3.3 ms among 10,000."""
    swept_at = 0.0

    def sweep() -> None:
        nonlocal swept_at
        if (now := asyncio.get_running_loop().time()) - swept_at > SWEEP_SECONDS:
            swept_at = now
            for key, bucket in [*http._buckets.items()]:
                spent = max(bucket._last_request, bucket.expires or 0) + SWEEP_SECONDS < now
                if spent and not (bucket.outgoing or bucket._pending_requests):
                    del http._buckets[key]

    http._try_clear_expired_ratelimits = sweep  # type: ignore[method-assign]
