"""Posts in a league's channel, each made exactly once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from weakref import WeakValueDictionary
from zlib import crc32

from bot.chat.house import House, Service
from bot.chat.transport import payloads, permissions
from bot.chat.transport.api import REFUSING_FILES, CallError, FailureKind
from bot.chat.transport.payloads import Json
from bot.chat.transport.rate_limit import Rank
from bot.errors import StoreError
from bot.language import speaking
from bot.render.cards import Card, File
from bot.timing.backoff import Backoff
from cogs.league.preferences import league_of
from cogs.league.store import posts as sql
from cogs.league.store.posts import Post

Job = Callable[[], Awaitable[object]]
RETRIES = Backoff(2, 600)
DELETED = 0
"""The id of a post that arrived, and was deleted before its id was learned."""
log = logging.getLogger(__name__)


class BlockedError(Exception):
    """A post must wait until a moderator gives the bot a permission."""


def _mark(message: Json) -> int:
    """Return a checksum of a message's content and titles, by which it is known again in the channel's history."""
    words = [message["content"], *(embed.get("title") or "" for embed in message["embeds"])]
    return crc32("".join("".join(words).split()).encode())


class News(Service):
    """Posts a server's message on each topic once, through failed calls, kills and restarts.

    A row is stored before each send, and gains the message's id after it. One without an id is looked for in the
    channel before it is sent again. Only the process that holds a server's shard can write those rows.
    """

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def run(self, guild_id: int, name: str, job: Job) -> None:
        """Do a job in the background once its server can be reached, and again after a failure, until it succeeds.

        A server's jobs of one name take turns, and a new one replaces one that is waiting to be tried again.
        None outlasts the process, so whoever has a post pending must store that, and ask again at start-up.
        """
        self.house.scheduler.spawn(self._attempt(guild_id, name, job, 0))

    async def _attempt(self, guild_id: int, name: str, job: Job, failures: int) -> None:
        key = self, guild_id, name
        async with self._locks.setdefault(key, asyncio.Lock()):
            self.house.scheduler.cancel(key)
            if self.house.gateway.has_left(guild_id):
                return
            if not (self.house.gateway.reachable(guild_id) and self.house.api.client.get_guild(guild_id)):
                self.house.scheduler.after(key, RETRIES.first, partial(self._attempt, guild_id, name, job, failures))
                return
            try:
                league = await league_of(self.house.database, guild_id)
                with speaking(self.house.languages.of(guild_id, league.channel_id)):
                    await job()
            except (BlockedError, CallError, StoreError) as error:
                log.info("guild %s: %s is put off: %s", guild_id, name, error)
                wait = RETRIES.after(failures + 1, error.retry_after if isinstance(error, CallError) else 0)
            except Exception:
                log.exception("guild %s: %s failed", guild_id, name)
                wait = RETRIES.longest
            else:
                return
            self.house.scheduler.after(key, wait, partial(self._attempt, guild_id, name, job, failures + 1))

    async def post(
        self, guild_id: int, topic: str, card: Card, *, edit: bool = False, nameless: Card | None = None
    ) -> bool:
        """Post a card unless its topic has been posted; with `edit`, that message then shows this card instead.

        If the server's AutoMod refuses the card, the `nameless` one is used in its place.
        Return False if the server has no channel for it. A post that someone deleted stays deleted.
        Failures are raised, so call this from a job that was given to `run`.
        """
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            try:
                post = await sql.load(self.house.database, guild_id, topic)
                if post and post.message_id is None:
                    post = await self._find(post)
                if post is None:
                    return await self._send(guild_id, topic, card)
                if edit and post.message_id:
                    await self._write(card, partial(self.house.api.edit, post.channel_id, Rank.SHOW, post.message_id))
            except CallError as error:
                if error.kind in (FailureKind.NO_CHANNEL, FailureKind.NO_MESSAGE):
                    return error.kind is FailureKind.NO_MESSAGE
                if error.kind is not FailureKind.FILTERED or nameless is None:
                    raise
            else:
                return True
        return await self.post(guild_id, topic, nameless, edit=edit)

    async def _find(self, post: Post) -> Post | None:
        """Find out whether a send that is in doubt arrived."""
        client, place = self.house.api.client, (post.guild_id, post.channel_id)
        if not permissions.reads_history(client, *place):
            moved = (await league_of(self.house.database, post.guild_id)).channel_id != post.channel_id
            if moved or not permissions.cached(client, *place):
                return None
            raise BlockedError("the channel's history cannot be read")
        others = await sql.known_since(self.house.database, post)
        for message in await self.house.api.own_messages(post.channel_id, Rank.SHOW, post.after_id):
            if _mark(message) == post.mark and int(message["id"]) not in others:
                post = post._replace(message_id=int(message["id"]))
                await self.house.database.write(*sql.put(post))
                return post
        return None

    async def _send(self, guild_id: int, topic: str, card: Card) -> bool:
        api, channel_id = self.house.api, (await league_of(self.house.database, guild_id)).channel_id
        if channel_id is None or not permissions.cached(api.client, guild_id, channel_id):
            return False
        if lacking := permissions.cached_missing(api.client, guild_id, channel_id):
            raise BlockedError(f"the channel lacks {lacking}")
        latest = await api.latest_message(channel_id, Rank.SHOW)
        # Asked for what follows 0, Discord gives the newest messages rather than the first.
        post = Post(guild_id, topic, channel_id, latest or 1, 0)
        nonce = payloads.nonce(f"{channel_id}:{topic}")

        async def send(body: Json, files: list[File]) -> None:
            begun = post._replace(mark=_mark(body))
            await self.house.database.write(*sql.put(begun))
            try:
                message_id = await api.send(channel_id, Rank.SHOW, body, nonce, files)
            except CallError as error:
                if error.kind is not FailureKind.NO_MESSAGE:
                    if error.kind is not FailureKind.TEMPORARY:  # Refused, and so not in doubt.
                        await self.house.database.write(sql.drop(guild_id, topic))
                    raise
                message_id = DELETED
            await self.house.database.write(*sql.put(begun._replace(message_id=message_id)))

        await self._write(card, send)
        return True

    async def _write(self, card: Card, call: Callable[[Json, list[File]], Awaitable[None]]) -> None:
        """Send or edit with the card's pictures, or without them where the channel takes none."""
        files = await payloads.draw_all(card.pictures, board=True)
        try:
            await call(payloads.with_files(card, files), files)
        except CallError as error:
            if not files or error.kind not in REFUSING_FILES:
                raise
            await call(payloads.with_files(card, []), [])
