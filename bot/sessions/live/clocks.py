"""Turn clocks and beats. A clock starts only once its prompt is on screen, and runs only while clicks can arrive.

At start-up each live session gets a new clock, or the rest of one that lasts hours, whose deadline delivery stores.
The session is not read until it is clicked or a third of that time has gone.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial

from bot.errors import RefusedError, StoreError
from bot.sessions import lobby, play
from bot.sessions.live.tables import OverError, Table, TableChanged, Tables
from bot.sessions.notes import Ending
from bot.sessions.session import Session
from bot.sessions.waiting import Wait
from bot.timing.scheduler import Scheduler

STEPS_PER_COMMIT = 48
RETRY_SECONDS = 5
FAILURES_ALLOWED = 3
AFTER_OUTAGE_SECONDS = 15
"""The least time that is left for a click after an outage, which may have begun well before it was noticed."""
log = logging.getLogger(__name__)


@dataclass(slots=True)
class Clock:
    """A running clock. One carried over a restart has no key until its session is first looked at.

    `faults` is the database's count of failed commits when the clock started. If any fails after that,
    the clock is `excused`: it starts again, and nobody is timed out. A `dated` clock runs to a date, such as a cup's
    start, and not for a duration. It is `reminding` once the reminder of a game by post is due.
    """

    key: tuple[object, ...] | None
    deadline: float
    faults: int
    pinging: bool = False
    reminding: bool = False
    failures: int = 0
    alarm_at: float = 0
    paused_at: float | None = None
    excused: bool = False
    dated: bool = False
    awaits_click: bool = False

    def attach(self, wait: Wait) -> None:
        self.key = wait.key
        self.dated = bool(wait.until)
        self.awaits_click = wait.kind != "beat"


class Clocks:
    """The running clock of each table.

    `reachable` says whether clicks can arrive from a server, as far as is known. `proves_alive` finds out.
    """

    def __init__(
        self,
        tables: Tables,
        scheduler: Scheduler,
        reachable: Callable[[int], bool],
        proves_alive: Callable[[int], Awaitable[bool]],
    ) -> None:
        self.tables = tables
        self.scheduler = scheduler
        self.reachable = reachable
        self._proves_alive = proves_alive
        self._clocks: dict[Table, Clock] = {}
        scheduler.on_jump(self._follow_jump)
        tables.events.subscribe(TableChanged, self._table_changed)

    def _follow_jump(self, jump: float) -> None:
        for clock in self._clocks.values():
            if clock.paused_at is not None:
                clock.paused_at += jump
            if not clock.dated:
                clock.deadline += jump
                clock.alarm_at += jump

    def running(self, table: Table, wait: Wait) -> Clock | None:
        clock = self._clocks.get(table)
        return clock if clock and clock.key == wait.key else None

    def start(self, table: Table, wait: Wait, deadline: float) -> Clock:
        """Start the clock of a prompt that is now on screen, unless it is already running."""
        if clock := self.running(table, wait):
            return clock
        now, ping = self.scheduler.now(), wait.ping_after
        clock = Clock(wait.key, deadline, self.tables.database.faults, pinging=ping == 0)
        clock.attach(wait)
        self._set_alarm(table, clock, now + ping if ping else deadline - wait.reminder)
        return clock

    def resume(self, table: Table, seconds: float, delay: float) -> None:
        """Start a clock after a restart, without reading the session until it is a third spent."""
        began = self.scheduler.now() + delay
        self._set_alarm(table, Clock(None, began + seconds, self.tables.database.faults), began + seconds / 3)

    def stop(self, table: Table) -> None:
        self._clocks.pop(table, None)
        self.scheduler.cancel(table)

    def _table_changed(self, event: TableChanged) -> None:
        table = event.table
        clock = self._clocks.get(table)
        if clock and (table.session is None or clock.key != self.tables.wait_of(table.session).key):
            self.stop(table)

    def review(self, guild_ids: Iterable[int]) -> None:
        """Pause the clocks of servers that are cut off, and resume those that are back with the time they had."""
        for guild_id in guild_ids:
            for table in self.tables.by_guild.get(guild_id, ()):
                clock = self._clocks.get(table)
                if clock and (clock.paused_at is None) != self.reachable(guild_id):
                    self._set_alarm(table, clock, clock.alarm_at)

    async def close(self, table: Table, why: Ending) -> None:
        """End a game. One too broken even for that is set aside, so that its channel is freed all the same."""
        try:
            await self.tables.end(table, why)
        except StoreError:
            raise
        except Exception:
            log.exception("%s: cannot be ended, so its channel is freed and its rows are kept", table)
            await self.tables.set_aside(table)
            self.stop(table)

    def _set_alarm(self, table: Table, clock: Clock, when: float) -> None:
        now = self.scheduler.now()
        held = 0 if clock.paused_at is None else now - clock.paused_at
        self._clocks[table], clock.alarm_at = clock, when + held
        clock.deadline += held
        if self.reachable(table.guild_id):
            if clock.paused_at is not None and clock.awaits_click:
                clock.deadline = max(clock.deadline, now + AFTER_OUTAGE_SECONDS)
            clock.paused_at = None
            self.scheduler.at(table, clock.alarm_at, partial(self._on_alarm, table, clock), dated=clock.dated)
        else:
            clock.paused_at = now
            self.scheduler.cancel(table)

    async def _on_alarm(self, table: Table, clock: Clock) -> None:
        try:
            if self.scheduler.now() < clock.deadline or clock.key is None:
                self._remind(table, clock, await self.tables.committed(table))
            elif not clock.awaits_click or await self._proves_alive(table.guild_id):
                await self._expire(table, clock)
            elif self._clocks.get(table) is clock:
                clock.excused = True  # Nobody knows how much of this turn the gateway was silent for.
                self._set_alarm(table, clock, self.scheduler.now() + RETRY_SECONDS)
        except OverError:
            self.stop(table)
        except Exception as error:
            if self._clocks.get(table) is clock:  # Otherwise somebody moved while the alarm waited its turn.
                await self._retry(table, clock, error)

    def _remind(self, table: Table, clock: Clock, session: Session) -> None:
        if self._clocks.get(table) is clock:
            wait = self.tables.wait_of(session)
            clock.attach(wait)
            clock.pinging = wait.ping_after is not None
            clock.deadline = max(clock.deadline, wait.until)
            reminder_at = clock.deadline - wait.reminder
            clock.reminding = wait.by_post and self.scheduler.now() >= reminder_at
            self._set_alarm(table, clock, clock.deadline if clock.reminding else reminder_at)
            if clock.pinging:
                self.tables.announce(table)

    async def _expire(self, table: Table, clock: Clock) -> None:
        async with self.tables.change(table) as session:
            if self._clocks.get(table) is not clock:
                raise RefusedError(play.TOO_LATE)
            if session.game and not session.game.ready():
                await asyncio.to_thread(session.game.prepare)
            wait = self.tables.wait_of(session)
            clock.excused |= clock.faults != self.tables.database.faults
            if wait.key == clock.key and not (clock.excused and wait.members):
                if session.status == "lobby":
                    lobby.expire(session, self.scheduler.now())
                else:
                    play.expire(session, wait)
            for _ in range(STEPS_PER_COMMIT if session.attendance.pace == "instant" else 0):
                if (wait := self.tables.wait_of(session)).kind != "beat":
                    break
                await asyncio.sleep(0)  # Other tables' clicks go between the steps.
                play.expire(session, wait)
        if self._clocks.get(table) is clock:  # Bots answered part of a prompt, which keeps its key.
            self.stop(table)

    async def _retry(self, table: Table, clock: Clock, error: Exception) -> None:
        if isinstance(error, StoreError):
            log.warning("%s: %s", table, error)
            clock.excused = True  # No move could be stored either, so whoever is asked gets a new clock afterwards.
        else:
            log.error("%s: a step failed", table, exc_info=error)
            clock.failures += 1
        self._set_alarm(table, clock, self.scheduler.now() + RETRY_SECONDS)
        if clock.failures >= FAILURES_ALLOWED:
            await self.close(table, "broken")
