"""Calls to Discord's channel, role, event and emoji routes, paced under its global limit, and what failures mean."""

from collections.abc import Callable, Sequence
from datetime import datetime
from enum import Enum, auto
from typing import Any

import aiohttp
import discord
from discord.http import Route

from bot.chat.transport import deadlines, long_waits, payloads, refused_emoji
from bot.chat.transport.long_waits import MESSAGE, asked_wait
from bot.chat.transport.payloads import Json
from bot.chat.transport.rate_limit import Rank, RateLimiter
from bot.render.cards import File

NETWORK_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)
_ROLE = "/guilds/{guild_id}/members/{user_id}/roles/{role_id}"
_EVENTS = "/guilds/{guild_id}/scheduled-events"
_EVENT = _EVENTS + "/{event_id}"
_EMOJIS = "/applications/{application_id}/emojis"


class FailureKind(Enum):
    """Why a call failed, by what should be done about it."""

    TEMPORARY = auto()
    NO_MESSAGE = auto()
    NO_CHANNEL = auto()
    NO_EVENT = auto()
    FORBIDDEN = auto()
    ARCHIVED = auto()
    LOCKED = auto()
    TOO_OLD = auto()
    NO_UPLOADS = auto()
    FILTERED = auto()
    INVALID = auto()
    NEEDS_2FA = auto()


REFUSING_FILES = FailureKind.FORBIDDEN, FailureKind.NO_UPLOADS
"""The failures after which a message with files is worth trying without them."""
_CODES = {
    FailureKind.NO_MESSAGE: (10008,),
    FailureKind.NO_CHANNEL: (10003, 10004),
    FailureKind.NO_EVENT: (10070,),
    FailureKind.FORBIDDEN: (50001, 50013),
    FailureKind.ARCHIVED: (50083,),
    FailureKind.LOCKED: (160005,),
    FailureKind.TOO_OLD: (30046,),
    FailureKind.NO_UPLOADS: (40005, 50045, 400001),
    FailureKind.FILTERED: (200000, 200001, 240000),
    FailureKind.INVALID: (50035, 50006),
    FailureKind.NEEDS_2FA: (60003,),
}


class CallError(Exception):
    """A call that failed, the `kind` of its failure, and any wait in seconds that Discord asked for."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(str(cause) or type(cause).__name__)
        code, status = (cause.code, cause.status) if isinstance(cause, discord.HTTPException) else (0, 0)
        unlisted = FailureKind.FORBIDDEN if status in (401, 403) else FailureKind.TEMPORARY
        self.kind = next((kind for kind, codes in _CODES.items() if code in codes), unlisted)
        self.retry_after = asked_wait(cause)


class Api:
    """The few calls that the bot makes. None is cancelled part-way: that can jam discord.py's rate limiter."""

    def __init__(
        self,
        client: discord.Client,
        calls_per_second: float,
        server_of: Callable[[int], int],
        clock: Callable[[], float],
    ) -> None:
        self.client, self.rate_limiter = client, RateLimiter(calls_per_second, server_of)
        self.calls_per_second = calls_per_second
        self.needs_2fa: set[int] = set()
        """The servers whose last change of a role was refused because the bot's owner has no 2FA."""
        long_waits.install(client.http, clock)

    async def _call(
        self, route: Route, rank: Rank, body: Json | None = None, files: Sequence[File] = (), **more: Any
    ) -> Any:
        await self.rate_limiter.wait(rank, int(route.channel_id or 0))
        if body is not None and files:
            more["form"], more["files"] = payloads.multipart(body, files)
            more["timeout"] = aiohttp.ClientTimeout(deadlines.seconds_for(files))
        elif body is not None:
            more["json"] = body
        try:
            return await self.client.http.request(route, **more)
        except NETWORK_ERRORS as error:
            if refused_emoji.remove_from(body, error):
                return await self._call(route, rank, body, files, **more)
            failure = CallError(error)
            if isinstance(error, discord.RateLimited) and long_waits.is_edit(route):
                failure.kind = FailureKind.TOO_OLD  # Edits of old messages wait for minutes, but a new one need not.
            raise failure from error

    async def send(self, channel: int, rank: Rank, body: Json, nonce: str, files: Sequence[File] = ()) -> int:
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel)
        return int((await self._call(route, rank, body | {"nonce": nonce, "enforce_nonce": True}, files))["id"])

    async def edit(self, channel: int, rank: Rank, message: int, body: Json, files: Sequence[File] = ()) -> None:
        await self._call(Route("PATCH", MESSAGE, channel_id=channel, message_id=message), rank, body, files)

    async def delete(self, channel: int, rank: Rank, message: int) -> None:
        try:
            await self._call(Route("DELETE", MESSAGE, channel_id=channel, message_id=message), rank)
        except CallError as error:
            if error.kind is not FailureKind.NO_MESSAGE:
                raise

    def sent(self, message: Json) -> bool:
        """Return whether a message came from `send`: it is the bot's, and not an answer to an interaction."""
        return self._is_own(message) and not message.get("webhook_id")

    def _is_own(self, message: Json) -> bool:
        return self.client.user is not None and int(message["author"]["id"]) == self.client.user.id

    async def own_messages(self, channel: int, rank: Rank, after: int) -> list[Json]:
        """Return the bot's messages among the next few hundred after a given one (or the latest), oldest first."""
        route, found = Route("GET", "/channels/{channel_id}/messages", channel_id=channel), []
        for _ in range(5):
            page = await self._call(route, rank, params={"limit": 100} | ({"after": after} if after else {}))
            found += sorted(page, key=lambda one: int(one["id"]))
            if len(page) < 100 or not after:
                break
            after = int(found[-1]["id"])
        return [one for one in found if self._is_own(one)]

    async def latest_message(self, channel: int, rank: Rank) -> int | None:
        route = Route("GET", "/channels/{channel_id}/messages", channel_id=channel)
        return next((int(one["id"]) for one in await self._call(route, rank, params={"limit": 1})), None)

    async def reopen(self, thread: int, rank: Rank) -> None:
        await self._call(Route("PATCH", "/channels/{channel_id}", channel_id=thread), rank, {"archived": False})

    async def create_thread(self, channel: int, name: str, rank: Rank = Rank.ATTENDED_PROMPT, *, news: bool) -> int:
        route = Route("POST", "/channels/{channel_id}/threads", channel_id=channel)
        body = {"name": name, "type": 10 if news else 11, "auto_archive_duration": 1440}
        return int((await self._call(route, rank, body))["id"])

    async def add_to_thread(self, thread: int, user: int) -> None:
        route = Route("PUT", "/channels/{channel_id}/thread-members/{user_id}", channel_id=thread, user_id=user)
        await self._call(route, Rank.ATTENDED_PROMPT)

    async def create_role(self, guild: int, name: str) -> int:
        """Make a role with no permissions. Discord's default is those of @everyone."""
        route = Route("POST", "/guilds/{guild_id}/roles", guild_id=guild)
        return int((await self._call(route, Rank.ATTENDED_PROMPT, {"name": name, "permissions": "0"}))["id"])

    async def set_role(self, guild: int, user: int, role: int, *, held: bool) -> bool:
        """Add or remove the champion's role. False if the member has left the server, or the role is gone."""
        route = Route("PUT" if held else "DELETE", _ROLE, guild_id=guild, user_id=user, role_id=role)
        self.needs_2fa.discard(guild)
        try:
            await self._call(route, Rank.SHOW, reason="Season champion" if held else "No longer season champion")
        except CallError as error:
            if error.kind is FailureKind.NEEDS_2FA:
                self.needs_2fa.add(guild)
            if isinstance(error.__cause__, discord.NotFound):
                return False
            raise
        return True

    async def own_events(self, guild: int) -> dict[int, float]:
        """Return the start of each scheduled event that the bot has made in a server, by id."""
        own_id = str(self.client.user and self.client.user.id)
        return {
            int(one["id"]): datetime.fromisoformat(one["scheduled_start_time"]).timestamp()
            for one in await self._call(Route("GET", _EVENTS, guild_id=guild), Rank.SHOW)
            if str(one.get("creator_id")) == own_id
        }

    async def create_event(self, guild: int, body: Json) -> int:
        return int((await self._call(Route("POST", _EVENTS, guild_id=guild), Rank.SHOW, body))["id"])

    async def edit_event(self, guild: int, event: int, body: Json) -> None:
        await self._call(Route("PATCH", _EVENT, guild_id=guild, event_id=event), Rank.SHOW, body)

    async def delete_event(self, guild: int, event: int) -> None:
        try:
            await self._call(Route("DELETE", _EVENT, guild_id=guild, event_id=event), Rank.SHOW)
        except CallError as error:
            if error.kind is not FailureKind.NO_EVENT:
                raise

    async def emoji_ids(self) -> dict[str, str]:
        """Return the id of each of the application's emoji, by name."""
        listed = await self._call(Route("GET", _EMOJIS, application_id=self.client.application_id), Rank.SHOW)
        return {one["name"]: one["id"] for one in listed["items"]}

    async def create_emoji(self, name: str, data_uri: str) -> str:
        route = Route("POST", _EMOJIS, application_id=self.client.application_id)
        return str((await self._call(route, Rank.SHOW, {"name": name, "image": data_uri}))["id"])

    async def delete_emoji(self, emoji_id: str) -> None:
        route = Route("DELETE", _EMOJIS + "/{emoji_id}", application_id=self.client.application_id, emoji_id=emoji_id)
        await self._call(route, Rank.SHOW)
