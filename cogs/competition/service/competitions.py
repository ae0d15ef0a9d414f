"""Runs every competition of this process, and answers questions about them."""

import logging
import math
from collections.abc import Collection
from functools import partial

from bot.chat.events import ThreadClosed
from bot.chat.house import House, Service
from bot.errors import RefusedError, StoreError
from bot.sessions.live.clocks import RETRY_SECONDS
from bot.sessions.live.quotas import TABLES_A_SERVER
from bot.sessions.live.tables import OverError, TableChanged
from cogs.competition import store
from cogs.competition.rules.hub import Hub
from cogs.competition.service.director import Director

GATHER_SECONDS = 2
"""The presses of Ready within this time share one edit of the hub's board."""
CUT_OFF_SECONDS = 3
AFTER_A_BUG_SECONDS = 60
KEPT_SECONDS = 3 * 3600
"""How long before a set time casual games begin to leave room. Other competitions always do."""
OVER_DAYS_A_SERVER = 100
"""The most tables of rounds that last days. They take none of the server's live games' places while they wait."""
log = logging.getLogger(__name__)


class Competitions(Service):
    """Keeps a `Director` for each competition, and runs it whenever its hub or a table changes, never twice at once."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._tables = house.tables
        self._scheduler = house.scheduler
        house.events.subscribe(TableChanged, self._table_changed)
        house.events.subscribe(ThreadClosed, self._thread_closed)
        self._directors: dict[int, Director] = {}
        self._running: set[Director] = set()
        self._due: set[Director] = set()
        self._tables.places_kept = self._kept
        self._scheduler.on_jump(self._clock_jumped)

    async def start(self) -> None:
        for hub_id, guild_id in await store.unfinished(self._tables.database, Hub.game):
            self._wake(self._director(hub_id, guild_id))

    def _table_changed(self, event: TableChanged) -> None:
        """Wake the director of a hub or of its table, but not for a move in a game that goes on."""
        table = event.table
        if (session := table.session) is None:
            return
        if session.mode is Hub and (session.game or session.competition):
            self._wake(self._director(table.id, table.guild_id))
        elif session.fixture and (director := self._directors.get(session.fixture.hub)):
            if not session.live:
                self._wake(director)
            elif table not in director.playing and (key := (director, "gather")) not in self._scheduler:
                self._scheduler.after(key, GATHER_SECONDS, partial(self._on_alarm, director))

    def _thread_closed(self, event: ThreadClosed) -> None:
        """Have the thread of a competition's table checked for a lock, and reopened."""
        table = self._tables.by_channel.get(event.thread_id)
        for director in self._directors.values():
            if table and table in director.open.values():
                director.doubted.add(table.channel_id)
                self._wake(director)
                self.house.delivery.redraw(table)  # This reopens an archived thread, where nobody could press a button.

    def require_room(self, guild_id: int, tables: int, hub_id: int = 0) -> None:
        """Refuse a competition that needs this many tables at once, if they would not fit beside the other games."""
        taken = len(self._tables.of_speed(guild_id, by_post=False)) + self._kept(guild_id, within=math.inf)
        if own := self._directors.get(hub_id):
            taken -= own.live_tables + own.places_kept
        if tables > (free := max(TABLES_A_SERVER - taken, 0)):
            raise RefusedError(
                "This server may have {tables_a_server} games going. That leaves room for {free} more, and "
                "the competition would need {tables}. Try again when some have ended.",
                tables_a_server=TABLES_A_SERVER,
                free=free,
                tables=tables,
            )

    def require_room_over_days(self, guild_id: int, tables: int, hub_id: int) -> None:
        """Refuse a competition over days whose tables would not fit beside those of the server's others."""
        others = [one for one in self._directors.values() if one.guild_id == guild_id and one.hub_id != hub_id]
        taken = sum(one.most_tables for one in others if one.over_days)
        if tables > (free := max(OVER_DAYS_A_SERVER - taken, 0)):
            raise RefusedError(
                "This server's competitions over days may have {over_days_a_server} tables. That leaves room "
                "for {free} more, and this one would need {tables}. Try again when one has ended.",
                over_days_a_server=OVER_DAYS_A_SERVER,
                free=free,
                tables=tables,
            )

    async def recent(self, guild_id: int, here: Collection[int]) -> list[store.Started]:
        """List a server's live and latest hubs: live before ended, then those in these channels, then the newest."""
        live = [table.id for table in self._tables.by_guild.get(guild_id, ())]
        hubs = await store.started(self._tables.database, Hub.game, guild_id, here, live)
        return sorted(hubs, key=lambda hub: (hub.id not in live, hub.channel_id not in here, -hub.opened_at))

    def _kept(self, guild_id: int, within: float = KEPT_SECONDS) -> int:
        """Count the places kept for a server's competitions that have begun, or begin `within` some seconds."""
        ours = [one for one in self._directors.values() if one.guild_id == guild_id]
        return sum(one.places_kept for one in ours if one.starts_at <= self._tables.now() + within)

    def _director(self, hub_id: int, guild_id: int) -> Director:
        if hub_id not in self._directors:
            self._directors[hub_id] = Director(self.house, hub_id, guild_id)
        return self._directors[hub_id]

    def _clock_jumped(self, _seconds: float) -> None:
        for director in self._directors.values():
            director.excused = True
            self._wake(director)

    def _wake(self, director: Director) -> None:
        self._due.add(director)
        if director not in self._running:
            self._running.add(director)
            self._scheduler.spawn(self._run(director))

    async def _on_alarm(self, director: Director) -> None:
        self._wake(director)

    async def _run(self, director: Director) -> None:
        wait = None
        try:
            while director in self._due:
                self._due.discard(director)
                if (wait := await self._attempt(director)) == 0:
                    self._due.add(director)
        finally:
            self._running.discard(director)
        if wait is None:
            self._scheduler.cancel(director)
            self._scheduler.cancel((director, "gather"))
            del self._directors[director.hub_id]
        else:
            self._scheduler.after(director, wait, partial(self._on_alarm, director))

    async def _attempt(self, director: Director) -> float | None:
        """Make one pass. Return the seconds until the next is due, or None if no more are."""
        try:
            await director.keep_places()
            if self._tables.by_guild.get(director.guild_id) and not self.house.clocks.reachable(director.guild_id):
                director.excused = True
                return CUT_OFF_SECONDS
            return await director.reconcile()
        except OverError:  # The hub or a table ended during the pass.
            return 1
        except StoreError as error:
            log.warning("session %s: its competition is held up: %s", director.hub_id, error)
            director.excused = True
            return RETRY_SECONDS
        except Exception:
            log.exception("session %s: its competition could not go on", director.hub_id)
            return AFTER_A_BUG_SECONDS
