"""Keeps one mirror up to date at a gentle rate, and decides what a failure or a new permission means for it."""

import logging
import secrets
from contextlib import AbstractContextManager, suppress

from msgspec import msgpack

from bot.chat.delivery.retry import RetryLoop
from bot.chat.delivery.state import store_soon
from bot.chat.transport import audience, payloads, permissions
from bot.chat.transport.api import CallError, FailureKind
from bot.chat.transport.rate_limit import Rank
from bot.language import speaking
from bot.render.cards import Card
from bot.store.engines.base import Statement
from bot.timing.backoff import Backoff
from bot.timing.scheduler import Scheduler
from cogs.follow import cards, store
from cogs.follow.mirror import Mirror
from cogs.follow.store import Authority

EDIT_SECONDS = 3
CHAPTER_SECONDS = 1.5
log = logging.getLogger(__name__)


class MirrorLoop(RetryLoop):
    """The retry loop of a follow. It spaces its calls, to leave most of a channel's rate limit to a game there.

    `peers` is the shared list of the server's loops, which it joins, and leaves when it ends.
    """

    backoff = Backoff(0.5, 3600)

    def __init__(self, mirror: Mirror, scheduler: Scheduler, peers: list["MirrorLoop"]) -> None:
        super().__init__(mirror.message, scheduler)
        self.mirror = mirror
        self._not_before = 0.0
        self._peers = peers
        peers.append(self)

    def __str__(self) -> str:
        follow = self.mirror.follow
        return f"guild {follow.guild_id} channel {follow.target_id} following {follow.source_id}"

    def speaking(self) -> AbstractContextManager[None]:
        return speaking(self.mirror.spoken())

    def save(self) -> None:
        if not self.stopped:
            self._store(store.put_progress(self.mirror.follow, msgpack.encode(self.mirror.progress)))

    def _store(self, statement: Statement) -> None:
        store_soon(self.mirror.tables.database, self.scheduler, self.mirror.follow.key, statement)

    def wake_when_due(self) -> None:
        if self.mirror.progress.behind and not (self.stopped or self in self.scheduler):
            self.wake_in(self._not_before - self.scheduler.steady())

    def permissions_changed(self) -> None:
        if not self._may_write():
            return
        if self.blocked:
            self.blocked, self._not_before = False, min(self._not_before, self.scheduler.steady() + EDIT_SECONDS)
            self.scheduler.cancel(self)
        self.wake_when_due()

    def end(self, notice: Card | None = None) -> None:
        """End the follow, with a last word in the following channel if there is one."""
        if not self.stopped:
            self.stop()
            self._peers.remove(self)
            self._store(store.drop(self.mirror.follow))
            if notice:
                self.scheduler.spawn(self._say(notice))

    async def write(self) -> None:
        if self.scheduler.steady() < self._not_before or not self.mirror.progress.behind:
            self.wake_when_due()
        elif self._may_write(now=True):
            with self.speaking():
                await self.mirror.write_next()
            self.succeeded()
            self._rest(0)
        else:
            self.mirror.retell()

    async def channel_gone(self) -> None:
        self.end()

    async def cannot_show(self, error: Exception) -> None:
        if isinstance(error, CallError):
            log.warning("%s: a game is left out, because Discord refuses its text", self)
        else:
            log.error("%s: a game could not be mirrored", self, exc_info=error)
        self.mirror.next_game()
        self._rest(0)

    async def retry_in(self, seconds: float, why: FailureKind | None = None) -> None:
        self.mirror.retell()
        self._rest(seconds)

    def _rest(self, at_least: float) -> None:
        gap = EDIT_SECONDS if self.message.state.message else CHAPTER_SECONDS
        beside = [one for one in self._peers if one is not self and one.message.channel_id == self.message.channel_id]
        gap *= 1 + sum(bool(one.mirror.progress.pending) for one in beside)
        self._not_before = self.scheduler.steady() + max(at_least, gap)
        self.save()
        self.wake_when_due()

    async def _say(self, notice: Card) -> None:
        message = self.message
        with suppress(CallError):
            await message.api.send(message.channel_id, Rank.SHOW, payloads.message(notice), secrets.token_hex(12))

    def _may_write(self, *, now: bool = False) -> bool:
        """Check the cached state of both channels, and end a follow that it rules out."""
        follow = self.mirror.follow
        guild = self.message.api.client.get_guild(follow.guild_id)
        if self.stopped or guild is None or guild.unavailable or guild.me is None:
            return False
        source, target = guild.get_channel(follow.source_home), guild.get_channel(follow.target_home)
        if source is None or target is None:
            with self.speaking():
                self.end(cards.orphaned() if target else None)
            return False
        if permissions.obfuscated(source) or permissions.obfuscated(target):  # Who can see it is unknown for now.
            return False
        with self.speaking():
            if follow.authority != Authority.APPROVED and (why := audience.wider(source, target)):
                self.end(cards.exposed(follow.source_id, why))
                return False
        allowed, thread = target.permissions_for(guild.me), guild.get_thread(follow.target_id)
        if thread and thread.parent:
            allowed = thread.permissions_for(guild.me)
        elif follow.target_id != target.id:  # An archived thread is not in the cache, so only a call can tell.
            return allowed.view_channel
        if now and self.message.state.message is None:  # Not mid-write, when an upload may just have been refused.
            self.message.state.uploads = allowed.attach_files
        return not permissions.missing(allowed, thread=thread is not None, voice=target.type in permissions.VOICED)
