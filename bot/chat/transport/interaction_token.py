"""An interaction's token, whose calls do not count against the bot's global rate limit."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

import aiohttp
import discord
from discord.http import Route

from bot.chat.transport import deadlines, patches, payloads
from bot.chat.transport.payloads import Json
from bot.render.cards import File

TOKEN_SECONDS = 14 * 60
"""A minute short of Discord's limit, since a call with a lapsed token counts towards a ban."""
CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
FOLLOW_UP = "/webhooks/{webhook_id}/{webhook_token}"
ORIGINAL = f"{FOLLOW_UP}/messages/@original"


def path_of(follow_up: int) -> str:
    return f"{FOLLOW_UP}/messages/{follow_up}"


class Token:
    """Whoever holds the secret can write as the bot, so it is only ever here, in memory.

    `id` is the interaction's, and `original` the public message that its first response wrote or acknowledged.
    """

    __slots__ = ("_application", "_clock", "_lapses_at", "_requester", "_secret", "id", "original")

    def __init__(self, client: discord.Client, event: Json, clock: Callable[[], float]) -> None:
        self.id, self._application, self._secret = int(event["id"]), int(event["application_id"]), event["token"]
        self._requester = patches.WebhookRequester(client)
        self._clock, self._lapses_at = clock, clock() + TOKEN_SECONDS
        self.original: int | None = None

    @property
    def live(self) -> bool:
        return self._clock() < self._lapses_at

    async def request(
        self, method: str, path: str, body: Json | None, files: Sequence[File] = (), once: bool = False, **params: str
    ) -> Any:
        """Make a call. Unless it is to be made `once`, discord.py repeats it after a 5xx or a 429.

        A lapsed token fails without a call, and no error quotes the secret.
        """
        if not self.live:
            raise ConnectionError("the interaction's token has lapsed")
        key = self.id if path == CALLBACK else self._application
        route = Route(method, path, webhook_id=key, webhook_token=self._secret)
        try:
            async with asyncio.timeout(deadlines.seconds_for(files)):  # These routes share no lock that this could jam.
                if body and files:
                    form, uploads = payloads.multipart(body, files)
                    return await self._requester.send(route, once, multipart=form, files=uploads, params=params)
                return await self._requester.send(route, once, payload=body, params=params)
        except (aiohttp.ClientError, OSError) as error:  # Its text may hold the URL.
            name = type(error).__name__
        raise ConnectionError(name)
