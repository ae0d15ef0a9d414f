"""Keeps one courier at its work, and decides what a failed call means for its game."""

import logging
from functools import partial
from typing import Protocol

from bot.chat.delivery.board_writer import BoardWriter
from bot.chat.transport import permissions
from bot.chat.transport.api import CallError, FailureKind
from bot.chat.transport.reply import Reply
from bot.errors import StoreError
from bot.sessions.clocks import RETRY_SECONDS
from bot.sessions.tables import OverError, Table

GIVE_UP_SECONDS = 7 * 86_400
BUGS_ALLOWED = 3
TOKEN_SECONDS = 14 * 60
log = logging.getLogger(__name__)


class Owner(Protocol):
    """What a worker asks of the delivery that runs it."""

    def wake(self, table: Table) -> None: ...

    async def retire(self, table: Table) -> None: ...

    async def abandon(self, tables: list[Table]) -> None: ...


class Worker:
    """A courier and how its work is going. `last` is the latest interaction, through which a refusal is explained."""

    def __init__(self, courier: BoardWriter, owner: Owner) -> None:
        self.courier, self.owner, self.api = courier, owner, courier.pen.api
        self.clocks, self.tables, self.scheduler = courier.clocks, courier.tables, courier.clocks.scheduler
        self.busy = self.again = self.blocked = False
        self.failures = self.bugs = 0
        self.failing_since: float | None = None
        self.last: Reply | None = None
        self.cards: dict[int, tuple[Reply, float]] = {}

    def supersede(self, reply: Reply) -> None:
        """Remove a member's earlier private card, so that a pile of them does not push the board off their screen."""
        if reply.retractable:
            now = self.scheduler.now()
            earlier, sent_at = self.cards.get(reply.person.id, (None, 0))
            self.cards[reply.person.id] = reply, now
            if earlier and now - sent_at < TOKEN_SECONDS:
                self.scheduler.spawn(earlier.retract())

    def later(self, seconds: float, *, rested: bool = False) -> None:
        self.scheduler.after((self, rested), seconds, partial(self._alarm, rested=rested))

    async def _alarm(self, *, rested: bool) -> None:
        if rested:
            self.courier.rest = None
        self.owner.wake(self.courier.table)

    def dismiss(self) -> None:
        for rested in (False, True):
            self.scheduler.cancel((self, rested))

    async def attempt(self) -> None:
        courier = self.courier
        try:
            done = await courier.catch_up()
        except OverError:
            done = True
        except CallError as error:
            await self._failed(error)
            return
        except Exception as error:
            await self._faulted(error)
            return
        if self.failing_since or self.failures:
            self.failures, self.bugs, self.failing_since = 0, 0, None
            self.blocked = False
            self.scheduler.cancel((self, False))
        if done:
            await self.owner.retire(courier.table)
        elif courier.rest is None:
            self.scheduler.cancel((self, True))
        elif (self, True) not in self.scheduler:
            self.later(courier.rest, rested=True)

    async def _failed(self, error: CallError) -> None:
        courier, trouble = self.courier, error.trouble
        log.info("%s: a call failed: %s", courier.table, error)
        self.failures += 1
        removed = trouble is FailureKind.FORBIDDEN and self.api.has_left(courier.table.guild_id)
        if removed or trouble is FailureKind.NO_CHANNEL:
            await self.owner.abandon([courier.table])
        elif trouble is FailureKind.INVALID or (trouble is FailureKind.FILTERED and courier.nameless):
            await self._faulted(error)
        elif self.failures <= BUGS_ALLOWED and await self._mend(courier, trouble):
            self.again = True
        elif trouble in (FailureKind.FORBIDDEN, FailureKind.LOCKED, FailureKind.ARCHIVED):
            self.blocked = True
            await self._hold(min(30 * 2 ** min(self.failures, 7), 3600))
            await self._explain(trouble)
        else:
            await self._mend(courier, trouble)
            await self._hold(min(2 ** min(self.failures, 8) / 4, 60))

    async def _mend(self, courier: BoardWriter, trouble: FailureKind) -> bool:
        """Do what may let the next try succeed at once, and say if there was anything."""
        match trouble:
            case FailureKind.NO_MESSAGE:
                courier.pen.lose()
            case FailureKind.TOO_OLD:
                courier.repost = True
            case FailureKind.FILTERED:
                courier.nameless = True
                courier.retell()
            case FailureKind.ARCHIVED:
                try:
                    await self.api.reopen(courier.table.channel_id, courier.pen.rank)
                except CallError:
                    return False
            case _:
                return False
        return True

    async def _faulted(self, error: Exception) -> None:
        """Handle a failure of our own. One that repeats closes the game, so that its channel is not stuck."""
        table = self.courier.table
        await self._hold(RETRY_SECONDS)
        if isinstance(error, StoreError):
            log.warning("%s: %s", table, error)
            return
        log.error("%s: the board could not be drawn", table, exc_info=error)
        self.bugs += 1
        self.courier.retell()
        if self.bugs > BUGS_ALLOWED and self.tables.is_live(table):
            await self.clocks.close(table, "broken")
        elif self.bugs > BUGS_ALLOWED:
            await self.courier.apologise()
            await self.owner.retire(table)

    async def _hold(self, seconds: float) -> None:
        """Stop the clock, since nobody may time out on what they cannot see, and try again later."""
        table, now = self.courier.table, self.scheduler.now()
        self.clocks.stop(table)
        self.courier.pen.card = None
        self.courier.save(-1)
        self.failing_since = self.failing_since or now
        if now - self.failing_since > GIVE_UP_SECONDS:
            await self.owner.abandon([table])
        else:
            self.later(seconds)

    async def _explain(self, trouble: FailureKind) -> None:
        table = self.courier.table
        if trouble is FailureKind.FORBIDDEN:
            names = permissions.cached_missing(self.api.client, table.guild_id, table.channel_id)
            if self.last and not names:
                names = permissions.missing(self.last.allowed, thread=self.last.in_thread)
            why = permissions.advice(names)
        else:
            why = "This thread is locked or archived. Ask a moderator to reopen it."
        log.warning("%s: paused. %s", table, why)
        reply, self.last = self.last, None
        if reply:
            await reply.send(f"⏸️ The game is paused, and nothing is lost. {why} Then use `/game show`.")
