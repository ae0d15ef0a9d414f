"""How far a competition's table has got, and what happens when its time is up."""

import logging

from msgspec.structs import replace

from bot.errors import StoreError
from bot.sessions import overtime
from bot.sessions.live.clocks import Clocks
from bot.sessions.live.tables import OverError, Table
from bot.sessions.session import Session
from cogs.competition.rules.state import Progress
from cogs.competition.service import ready
from cogs.competition.service.threads import Threads

GRACE = 1 / 3
"""The least share of its time that a game has left after its members could not play."""
THREADLESS_SECONDS = 1800
"""The least time that a competition with no thread at all waits for one."""
log = logging.getLogger(__name__)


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
