"""Erasing a member: their rows at once, and then whatever any process holds of them in memory."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable

from bot.errors import StoreError
from bot.sessions import lobby
from bot.sessions.events import Erasing, MemberErased, NamesErased
from bot.sessions.live.tables import OverError, Table, Tables
from bot.store import offers, personal
from bot.store.engines.base import Statement
from bot.timing.scheduler import Scheduler

POLL_SECONDS = 3
SCRUB_GAP_SECONDS = 60
log = logging.getLogger(__name__)


class Erasure:
    """Deletes a member's rows, and clears them from the sessions that this process holds in memory.

    The deletion leaves an erasure notice for each live session, which the process that runs the session applies:
    it reads the session again, and vacates the seat. Until then, a commit that names members fails.
    `redraw` has a table's board drawn afresh.
    """

    def __init__(self, tables: Tables, scheduler: Scheduler, redraw: Callable[[Table], None]) -> None:
        self.tables = tables
        self.database = tables.database
        self.events = tables.events
        self.scheduler = scheduler
        self.redraw = redraw
        self._lock = asyncio.Lock()
        self._scrubbed, self._scrubbed_at = True, 0.0

    async def erase(self, user_id: int) -> None:
        erasing = await self.events.ask(Erasing(user_id))
        await self.database.write(
            *erasing.statements, *offers.drop_naming(user_id), *personal.erase(self.database, user_id)
        )
        self.events.publish(NamesErased())
        for work in erasing.afterwards:
            self.scheduler.spawn(work())
        await self.rows_deleted()

    async def rows_deleted(self) -> None:
        """Have rows that were just deleted wiped from the database's files."""
        async with self._lock:
            self._scrubbed = False
        await self.catch_up()

    async def catch_up(self) -> None:
        """Apply the notices. Look again soon if anything is left to do, or if other processes can leave more."""
        async with self._lock:
            done = False
            try:
                applied = await self._apply_all()
                await self._scrub()
                done = applied and self._scrubbed
            except StoreError as error:
                log.warning("An erasure is not finished yet: %s", error)
            if not done or self.tables.settings.shard_ids:
                self.scheduler.after(self, POLL_SECONDS, self.catch_up)

    async def _scrub(self) -> None:
        """Wipe deleted rows from the database's files, but not often: that holds up every table, and anyone can ask."""
        now = self.scheduler.steady()
        if not self._scrubbed and now - self._scrubbed_at >= SCRUB_GAP_SECONDS and await self.database.engine.scrub():
            self._scrubbed, self._scrubbed_at = True, now

    async def _apply_all(self) -> bool:
        by_session = defaultdict(list)
        for notice in await personal.notices(self.database):
            if self.tables.settings.serves(notice.guild_id):
                by_session[notice.session_id].append(notice)
        if by_session:
            self._scrubbed = False
            self.events.publish(NamesErased())
        for guild_id in {notice.guild_id for notices in by_session.values() for notice in notices}:
            self.events.publish(MemberErased(guild_id))
        results = await asyncio.gather(*(self._apply(*item) for item in by_session.items()))
        return all(results)

    async def _apply(self, session_id: int, notices: list[personal.ErasureNotice]) -> bool:
        dropped = [personal.drop_notice(notice) for notice in notices]
        table = self.tables.by_id.get(session_id)
        try:
            if table is None or not await self._vacate(table, dropped):
                await self.database.write(*dropped)
        except StoreError as error:
            log.warning("session %s: an erasure is not finished yet: %s", session_id, error)
            return False
        return True

    async def _vacate(self, table: Table, dropped: list[Statement]) -> bool:
        """Read a session again, and give up the seats of whoever is gone. False if it is over, and so unchanged."""
        async with table.lock:
            table.session = None
        try:
            async with self.tables.change(table) as session:
                session.unsaved.also += dropped
                for member, presence in session.attendance.presence.items():
                    if session.live and member not in session.members and not presence.left:
                        lobby.vacate(session, member)
        except OverError:
            return False
        except StoreError:
            raise
        except Exception:
            log.exception("%s: an erased member's seat is left to its clock", table)
            return False
        finally:
            self.redraw(table)
        return True
