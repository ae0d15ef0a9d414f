"""Keeps one mirror at its work at a gentle rate, and decides what a failure or a new permission means for it."""

import logging
import secrets
from contextlib import suppress
from typing import Protocol

from bot.chat.mirrors import audience
from bot.chat.mirrors.mirror import Mirror
from bot.chat.transport import payloads, permissions
from bot.chat.transport.api import CallError, FailureKind
from bot.chat.transport.rate_limit import Rank
from bot.errors import StoreError
from bot.render import mirrors
from bot.render.cards import Card
from bot.sessions.scheduler import Scheduler
from bot.store.follows import Authority

EDIT_SECONDS = 3
PAGE_SECONDS = 1.5
LONGEST_WAIT = 3600
log = logging.getLogger(__name__)


class Owner(Protocol):
    """What a relay asks of the follows that run it."""

    def save(self, relay: "Relay") -> None: ...

    def end(self, relay: "Relay") -> None: ...

    def sharing(self, relay: "Relay") -> int: ...


class Relay:
    """A mirror and how its work is going. It makes no call before `not_before`."""

    def __init__(self, mirror: Mirror, scheduler: Scheduler, owner: Owner) -> None:
        self.mirror, self.scheduler, self.owner, self.api = mirror, scheduler, owner, mirror.pen.api
        self.busy = self.blocked = self.ended = False
        self.failures = 0
        self.not_before = 0.0

    def wake(self) -> None:
        if self.mirror.progress.behind and not (self.busy or self.ended or self in self.scheduler):
            self.scheduler.at(self, self.not_before, self._turn)

    def review(self) -> None:
        """Hear that the server's channels or permissions changed."""
        if not self._may_write():
            return
        if self.blocked:
            self.blocked, self.not_before = False, min(self.not_before, self.scheduler.now() + EDIT_SECONDS)
            self.scheduler.cancel(self)
        self.wake()

    def stop(self, notice: Card | None = None) -> None:
        """End the follow, with a last word in the following channel if there is one."""
        if not self.ended:
            self.owner.end(self)
            if notice:
                self.scheduler.spawn(self._say(notice))

    async def _say(self, notice: Card) -> None:
        with suppress(CallError):
            await self.api.send(
                self.mirror.follow.target_id, Rank.SHOW, payloads.message(notice), secrets.token_hex(12)
            )

    def _may_write(self) -> bool:
        """Check the gateway's picture of both channels, and end a follow that it rules out."""
        follow, client = self.mirror.follow, self.api.client
        guild = client.get_guild(follow.guild_id)
        if self.ended or guild is None or guild.unavailable or guild.me is None:
            return False
        source, target = guild.get_channel(follow.source_home), guild.get_channel(follow.target_home)
        if source is None or target is None:
            self.stop(mirrors.orphaned() if target else None)
            return False
        if follow.authority != Authority.APPROVED and (why := audience.wider(source, target)):
            self.stop(mirrors.exposed(follow.source_id, why))
            return False
        allowed, place = target.permissions_for(guild.me), self.mirror.pen.place
        thread = guild.get_thread(follow.target_id)
        if thread and thread.parent:
            allowed = thread.permissions_for(guild.me)
        elif follow.target_id != target.id:  # An archived thread is not in the cache, so only a call can tell.
            return allowed.view_channel
        if place.message is None and not self.busy:
            place.uploads = allowed.attach_files
        return not permissions.missing(allowed, thread=thread is not None)

    async def _turn(self) -> None:
        mirror = self.mirror
        if self.busy or not mirror.progress.behind:
            return
        if not self._may_write():
            mirror.retell()
            return
        self.busy = True
        try:
            await mirror.step()
            self.failures, self.blocked = 0, False
        except CallError as error:
            await self._failed(error)
        except StoreError as error:
            log.warning("%s: %s", mirror, error)
            self.failures += 1
        except Exception:
            log.exception("%s: a game could not be mirrored", mirror)
            mirror.next_game()
        finally:
            self.busy = False
        self.not_before = self.scheduler.now() + self._gap()
        self.owner.save(self)
        self.wake()

    def _gap(self) -> float:
        """Give the wait before the next call, which leaves most of the channel's rate limit to a game of its own."""
        if self.failures:
            return float(min(2 ** min(self.failures + 4 * self.blocked, 12), LONGEST_WAIT))
        return (EDIT_SECONDS if self.mirror.pen.place.message else PAGE_SECONDS) * self.owner.sharing(self)

    async def _failed(self, error: CallError) -> None:
        mirror, trouble = self.mirror, error.trouble
        log.info("%s: a call failed: %s", mirror, error)
        self.failures += 1
        self.blocked = trouble in (FailureKind.FORBIDDEN, FailureKind.LOCKED)
        mirror.retell()
        match trouble:
            case FailureKind.NO_CHANNEL:
                self.stop()
            case FailureKind.NO_MESSAGE:
                mirror.pen.lose()
            case FailureKind.FILTERED if not mirror.nameless:
                mirror.nameless = True
            case FailureKind.FILTERED | FailureKind.INVALID:
                log.warning("%s: a game is left out, because Discord refuses its text", mirror)
                mirror.next_game()
            case FailureKind.ARCHIVED:
                try:
                    await self.api.reopen(mirror.follow.target_id, Rank.SHOW)
                except CallError:
                    self.blocked = True
