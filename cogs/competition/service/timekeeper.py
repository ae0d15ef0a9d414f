"""How far a competition's table has got, and what happens when its time is up."""

import logging

from msgspec.structs import replace

from bot.errors import StoreError
from bot.sessions import overtime
from bot.sessions.live.clocks import Clocks
from bot.sessions.live.tables import OverError, Table
from bot.sessions.session import Session
from cogs.competition.rules.state import Key, Progress
from cogs.competition.service import over_days, ready
from cogs.competition.service.entrants import rules_of
from cogs.competition.service.threads import Threads

GRACE = 1 / 3
"""The least share of its time that a game has left after its members could not play."""
THREADLESS_SECONDS = 1800
"""The least time that a competition with no thread at all waits for one."""
log = logging.getLogger(__name__)


def _moments(session: Session) -> list[int]:
    """List when a waiting table's deadline comes, and when each Ready at it lapses."""
    if session.status != "lobby" or session.fixture is None:
        return []
    return [session.fixture.deadline, *over_days.lapses_at(session).values()]


class Timekeeper:
    """Sets each game's deadline, which the hub stores, and has a game that passes it played out."""

    def __init__(self, clocks: Clocks, threads: Threads) -> None:
        self._clocks = clocks
        self._tables = clocks.tables
        self._threads = threads

    async def check(self, table: Table, before: Progress, *, excused: bool) -> Progress:
        """Say how a table stands, given how it stood. It is `excused` after the bot was down or cut off."""
        session, now = await self._tables.committed(table), self._tables.now()
        if not session.live:
            return before
        if session.game is None and session.fixture and session.fixture.deadline:
            return Progress(table.channel_id, "ready", session.fixture.entrants, session.fixture.deadline)
        if session.game is None:
            return self._awaiting_ready(table, session, before)
        allowed = overtime.seconds_allowed(session)
        if (before.stage, before.thread) != ("playing", table.channel_id):
            return Progress(table.channel_id, "playing", deadline=int(now + allowed))
        if excused or (now >= before.deadline and self._threads.is_blocked(table)):
            return replace(before, deadline=max(before.deadline, int(now + allowed * GRACE)))
        if now >= before.deadline:
            await self._play_out(table)
        return before

    def deadline_for(self, hub: Session, key: Key) -> int:
        """Return the deadline of a table that opens now, or 0 for none. One that opens late still gets some time."""
        state = rules_of(hub).state
        if not hub.options.round_time:
            return 0
        under_way = any(state.rounds[-1].matches[key.table - 1].wins)
        least = over_days.READY_SECONDS if under_way else hub.options.round_time * GRACE
        return max(state.deadline, int(self._tables.now() + least))

    async def keep_deadline(self, table: Table, round_time: int, *, excused: bool) -> list[int]:
        """Let Ready lapse at a table that lasts days, and close it at its deadline. Return when to look again.

        A deadline that passed while its members could not press Ready is put off instead.
        """
        now = self._tables.now()
        if any(moment <= now for moment in _moments(await self._tables.committed(table))):
            async with self._tables.change(table) as session:
                competition, fixture = session.competition, session.fixture
                if competition and fixture and session.status == "lobby":  # It may have started meanwhile.
                    over_days.lapse(session, now)
                    if now >= fixture.deadline and (excused or self._threads.is_blocked(table)):
                        later = replace(fixture, deadline=int(now + round_time * GRACE))
                        session.reschedule(replace(competition, fixture=later), [])
                    elif now >= fixture.deadline:
                        session.end("abandoned")
        return _moments(await self._tables.committed(table))

    def threadless(self, hub: Session, before: Progress, *, excused: bool) -> Progress:
        """Say how long a table waits for a thread when none of its competition's will come free."""
        if before.stage == "blocked" and before.deadline and not excused:
            return before
        seconds = max(THREADLESS_SECONDS, ready.READY_CLOCKS * hub.turn_seconds)
        return Progress(stage="blocked", deadline=int(self._tables.now() + seconds))

    def _awaiting_ready(self, table: Table, session: Session, before: Progress) -> Progress:
        wait = self._tables.wait_of(session)
        clock = self._clocks.running(table, wait)
        deadline = clock.deadline if clock else wait.deadline(self._tables.now())
        if abs(deadline - before.deadline) < wait.seconds / 10:  # It is not worth an edit of the hub's board.
            deadline = before.deadline
        awaited = tuple(map(session.fixture.entrant, ready.unready(session))) if session.fixture else ()
        return Progress(table.channel_id, "ready", awaited, int(deadline))

    async def _play_out(self, table: Table) -> None:
        try:
            async with self._tables.change(table) as session:
                await overtime.play_out(session)
        except (OverError, StoreError):
            raise
        except Exception:
            log.exception("%s: cannot be played out", table)
            await self._clocks.close(table, "broken")
