"""Calls to Discord's channel routes, paced under its global limit, and what each failure means."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

import aiohttp
import discord
from discord.http import Route

from bot.chat import wire
from bot.chat.pacer import Pacer, Rank
from bot.chat.wire import Json
from bot.render.cards import File

NETWORK_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)
_MESSAGE = "/channels/{channel_id}/messages/{message_id}"


class Trouble(Enum):
    """Why a call failed, by what should be done about it."""

    PASSING = auto()
    NO_MESSAGE = auto()
    NO_CHANNEL = auto()
    FORBIDDEN = auto()
    ARCHIVED = auto()
    LOCKED = auto()
    TOO_OLD = auto()
    NO_UPLOADS = auto()
    FILTERED = auto()
    INVALID = auto()


_CODES = {
    10008: Trouble.NO_MESSAGE, 10003: Trouble.NO_CHANNEL, 10004: Trouble.NO_CHANNEL, 50001: Trouble.FORBIDDEN,
    50013: Trouble.FORBIDDEN, 50083: Trouble.ARCHIVED, 160005: Trouble.LOCKED, 30046: Trouble.TOO_OLD,
    40005: Trouble.NO_UPLOADS, 50045: Trouble.NO_UPLOADS, 400001: Trouble.NO_UPLOADS, 200000: Trouble.FILTERED,
    200001: Trouble.FILTERED, 240000: Trouble.FILTERED, 50035: Trouble.INVALID, 50006: Trouble.INVALID,
}  # fmt: skip


class CallError(Exception):
    """A call that failed."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(str(cause) or type(cause).__name__)
        self.trouble = Trouble.PASSING
        if isinstance(cause, discord.HTTPException):
            self.trouble = _CODES.get(cause.code, Trouble.FORBIDDEN if cause.status in (401, 403) else Trouble.PASSING)


class Api:
    """The few channel calls that the bot makes. None is cancelled part-way: that can jam discord.py's rate limiter."""

    def __init__(self, client: discord.Client, calls_per_second: float) -> None:
        self.client, self.pacer = client, Pacer(calls_per_second)

    def has_left(self, guild_id: int) -> bool:
        """Say whether the gateway, having named all of the bot's servers, does not count this one among them."""
        return self.client.is_ready() and self.client.get_guild(guild_id) is None

    async def _call(
        self, route: Route, rank: Rank, body: Json | None = None, files: Sequence[File] = (), **more: Any
    ) -> Any:
        await self.pacer.wait(rank)
        if body is not None and files:
            more["form"], more["files"] = wire.multipart(body, files)
        elif body is not None:
            more["json"] = body
        try:
            return await self.client.http.request(route, **more)
        except NETWORK_ERRORS as error:
            raise CallError(error) from error

    async def send(self, channel: int, rank: Rank, body: Json, nonce: str, files: Sequence[File] = ()) -> int:
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel)
        return int((await self._call(route, rank, body | {"nonce": nonce, "enforce_nonce": True}, files))["id"])

    async def edit(self, channel: int, rank: Rank, message: int, body: Json, files: Sequence[File] = ()) -> None:
        await self._call(Route("PATCH", _MESSAGE, channel_id=channel, message_id=message), rank, body, files)

    async def delete(self, channel: int, rank: Rank, message: int) -> None:
        try:
            await self._call(Route("DELETE", _MESSAGE, channel_id=channel, message_id=message), rank)
        except CallError as error:
            if error.trouble is not Trouble.NO_MESSAGE:
                raise

    async def own_messages(self, channel: int, rank: Rank, after: int) -> list[Json]:
        """Give the bot's messages among the next few hundred after a given one (or the latest), oldest first."""
        route, found = Route("GET", "/channels/{channel_id}/messages", channel_id=channel), []
        for _ in range(5):
            page = await self._call(route, rank, params={"limit": 100} | ({"after": after} if after else {}))
            found += sorted(page, key=lambda one: int(one["id"]))
            if len(page) < 100 or not after:
                break
            after = int(found[-1]["id"])
        return [one for one in found if self.client.user and int(one["author"]["id"]) == self.client.user.id]

    async def reopen(self, thread: int, rank: Rank) -> None:
        await self._call(Route("PATCH", "/channels/{channel_id}", channel_id=thread), rank, {"archived": False})

    async def create_thread(self, channel: int, name: str, *, news: bool) -> int:
        route = Route("POST", "/channels/{channel_id}/threads", channel_id=channel)
        body = {"name": name, "type": 10 if news else 11, "auto_archive_duration": 1440}
        return int((await self._call(route, Rank.ATTENDED_PROMPT, body))["id"])

    async def add_to_thread(self, thread: int, user: int) -> None:
        route = Route("PUT", "/channels/{channel_id}/thread-members/{user_id}", channel_id=thread, user_id=user)
        await self._call(route, Rank.ATTENDED_PROMPT)
