"""An interaction's token, whose calls do not count against the bot's global rate limit."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import aiohttp
import discord
from discord.http import Route

from bot.chat.transport import deadlines, patches, payloads, refused_emoji
from bot.chat.transport.long_waits import asked_wait
from bot.chat.transport.payloads import Json
from bot.render.cards import File

TOKEN_SECONDS = 14 * 60
"""A minute short of Discord's limit, since a call with a lapsed token counts towards a ban."""
SHORT_WAIT_SECONDS = 5
SHORT_WAITS = 2
CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
FOLLOW_UP = "/webhooks/{webhook_id}/{webhook_token}"
ORIGINAL = f"{FOLLOW_UP}/messages/@original"


def path_of(follow_up: int) -> str:
    return f"{FOLLOW_UP}/messages/{follow_up}"


class Token:
    """Whoever holds the secret can write as the bot, so it is only ever here, in memory.

    `id` is the interaction's, and `original` the public message that its first response wrote or acknowledged.
    """

    def __init__(self, interaction: discord.Interaction, clock: Callable[[], float]) -> None:
        self.id = interaction.id
        self._application = interaction.application_id
        self._secret = interaction.token
        self._requester = patches.WebhookRequester(interaction.client)
        self._clock = clock
        self._lapses_at = clock() + TOKEN_SECONDS
        self._limited_until = 0.0
        self.original: int | None = None

    @property
    def live(self) -> bool:
        return self._clock() < self._lapses_at

    @property
    def wait(self) -> float:
        """The seconds until Discord will take another call with this token."""
        return max(self._limited_until - self._clock(), 0)

    async def request(
        self, method: str, path: str, body: Json | None, files: Sequence[File] = (), once: bool = False, **params: str
    ) -> Any:
        """Make a call as `attempt` does, but sleep through short rate limits. A call that met one had no effect."""
        for _ in range(SHORT_WAITS):
            try:
                return await self.attempt(method, path, body, files, once, **params)
            except discord.RateLimited as error:
                if error.retry_after > SHORT_WAIT_SECONDS:
                    raise
                until = self._limited_until
                await asyncio.sleep(error.retry_after)
                if self._limited_until == until:
                    self._limited_until = 0.0
        return await self.attempt(method, path, body, files, once, **params)

    async def attempt(
        self, method: str, path: str, body: Json | None, files: Sequence[File], once: bool, **params: str
    ) -> Any:
        """Make a call, or raise RateLimited. Unless it is to be made `once`, discord.py repeats it after a 5xx.

        A token that has lapsed or must wait fails without a call, and no error quotes the secret.
        """
        if not self.live:
            raise ConnectionError("the interaction's token has lapsed")
        if wait := self.wait:
            raise discord.RateLimited(wait)
        key = self.id if path == CALLBACK else self._application
        route = Route(method, path, webhook_id=key, webhook_token=self._secret)
        send = partial(self._requester.send, route, partial(self._note_bucket, path), once=once, params=params)
        try:
            async with asyncio.timeout(deadlines.seconds_for(files)):  # These routes share no lock that this could jam.
                if body and files:
                    form, uploads = payloads.multipart(body, files)
                    return await send(multipart=form, files=uploads)
                return await send(payload=body)
        except discord.HTTPException as error:
            if refused_emoji.remove_from(body, error):
                return await self.attempt(method, path, body, files, once, **params)
            if error.status != 429:
                raise
            self._limited_until = self._clock() + asked_wait(error)
            raise discord.RateLimited(asked_wait(error)) from None
        except (aiohttp.ClientError, OSError) as error:  # Its text may hold the URL.
            name = type(error).__name__
        raise ConnectionError(name)

    def _note_bucket(self, path: str, response: aiohttp.ClientResponse) -> None:
        """Note when an empty bucket refills. The first response has a bucket of its own, which is not used again."""
        if path != CALLBACK and response.headers.get("X-RateLimit-Remaining") == "0":
            self._limited_until = self._clock() + float(response.headers.get("X-RateLimit-Reset-After", 0))
