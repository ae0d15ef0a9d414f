"""Brings one competition's hub and its tables into agreement."""

from contextlib import suppress
from typing import Any

from bot.chat.house import House
from bot.sessions import lobby, play
from bot.sessions.live.tables import BusyError, OverError, Table
from bot.sessions.session import Session
from bot.settings import DAY
from bot.store import personal, sessions
from cogs.competition import store
from cogs.competition.rules.schedule import SMALLEST_TABLE, most_tables
from cogs.competition.rules.setup import HOUR
from cogs.competition.rules.state import Key, Progress, Result
from cogs.competition.service import over_days, ready
from cogs.competition.service.entrants import departed, rules_of
from cogs.competition.service.threads import Threads
from cogs.competition.service.timekeeper import Timekeeper
from cogs.competition.store import Claim

OPENED_A_PASS = 4
"""Results, rulings and the hub's links are seen to between each few tables of a large round."""
LOOK_AGAIN_SECONDS = 60


def key_of(claim: Claim) -> Key:
    return Key(claim.round, claim.number, claim.game)


def _seated(session: Session, entrant: int) -> int | None:
    """Return an entrant's number at a table, unless they have left it."""
    member = ready.member_of(session, entrant)
    return None if member is None or session.attendance.presence[member].left else member


def result_of(session: Session) -> Result | None:
    """Return an ended table's result by the hub's seats, or None if it decided nothing.

    Whoever forfeited has no place, and a game that is resigned before its first turn is a walkover.
    """
    fixture = session.fixture
    assert fixture is not None
    seats = {seat.member: nth for nth, seat in enumerate(session.attendance.seats) if seat.member is not None}
    absent = tuple(entrant for member, entrant in enumerate(fixture.entrants, 1) if member not in seats)
    if session.status == "abandoned" and session.game is None and fixture.deadline and len(seats) > 1:
        return over_days.result_at_deadline(session)
    if session.game is None:
        walkover = Result(tuple(map(fixture.entrant, seats)), absent, played=False)
        return walkover if session.status == "abandoned" else None
    if session.status != "finished":
        return None
    places = session.game.verdict().places
    placed = [member for member, seat in seats.items() if seat not in session.game.forfeited]
    order = tuple(map(fixture.entrant, sorted(placed, key=lambda member: places[seats[member]])))
    return Result(order, absent, played=session.number > 1)


class Director:
    """Compares the games that a hub wants played with the tables that are stored, and does what is missing.

    A table's result is its own ended session, and a claim is committed with the table that it names. So every pass
    starts from the database alone, and a crash anywhere only leaves work for the next.

    `doubted` has the threads to check for a lock, and `excused` says that members may have been unable to play.
    """

    def __init__(self, house: House, hub_id: int, guild_id: int) -> None:
        self.hub_id = hub_id
        self.guild_id = guild_id
        self._house = house
        self._tables = house.tables
        self._threads = Threads(house)
        self._timekeeper = Timekeeper(house.clocks, self._threads)
        self.open: dict[Key, Table] = {}
        self.playing: set[Table] = set()
        self.doubted: set[int] = set()
        self.most_tables = 0
        self.over_days = False
        self.starts_at = 0
        self.excused = True

    async def keep_places(self) -> None:
        """Count the tables to keep room for. A lobby with a set time counts too, since its start is never refused."""
        hub = await self._live_hub()
        self.most_tables = most_tables(hub.options, len(hub.picks)) if hub else 0
        self.over_days = bool(hub and hub.options.round_time)
        self.starts_at = hub.competition.starts_at if hub and hub.competition and hub.status == "lobby" else 0

    async def reconcile(self) -> float | None:
        """Make one pass. Return the seconds until the next is due, or None once the competition needs no more."""
        if (signup := await self._live_hub()) and signup.status == "lobby":
            return DAY if signup.competition else None
        claims = await store.claims(self._house.database, self.hub_id)
        self.open = {key_of(claim): table for claim in claims if (table := self._live(claim.table_id))}
        excused, self.excused = self.excused, False
        await self._abandon_lost(every=excused)
        with suppress(OverError):
            await self._fold(claims)
        if (hub := await self._readable(self.hub_id)) is None:
            for table in self.open.values():
                await self._house.clocks.close(table, "stopped")
            return None
        for key, table in [*self.open.items()]:
            with suppress(OverError):
                await self._tidy(hub, key, table)
        if not hub.live:
            return None
        blocked, more = await self._open_missing(hub, claims)
        deadlines = await self._keep_deadlines(hub.options.round_time, excused=excused)
        deadlines += await self._observe(blocked, excused=excused)
        idle = HOUR if hub.options.round_time else max(LOOK_AGAIN_SECONDS, hub.turn_seconds)
        waits = [idle, *(deadline - self._tables.now() for deadline in deadlines)]
        if blocked:
            waits.append(self._threads.retry_in)
        return 0 if more else max(min(waits), 1)

    @property
    def places_kept(self) -> int:
        """How many more of the server's places it holds than it has tables open.

        That is as many as its largest round needs or, over days, fewer by each table that waits for Ready.
        """
        if self.over_days:
            return -sum(self._tables.is_live(one) and one not in self.playing for one in self.open.values())
        return max(self.most_tables - self.live_tables, 0)

    @property
    def live_tables(self) -> int:
        return sum(map(self._tables.is_live, self.open.values()))

    def _live(self, session_id: int) -> Table | None:
        table = self._tables.by_id.get(session_id)
        return table if table and self._tables.is_live(table) else None

    async def _live_hub(self) -> Session | None:
        return await self._tables.committed(table) if (table := self._live(self.hub_id)) else None

    async def _abandon_lost(self, *, every: bool) -> None:
        """End the tables whose threads are locked or deleted. The hub then has their games played again."""
        doubted, self.doubted = self.doubted, set()
        for table in self.open.values():
            in_doubt = every or table.channel_id in doubted or self._threads.is_blocked(table)
            if in_doubt and await self._threads.is_lost(self.guild_id, table.channel_id):
                await self._house.delivery.abandon([table])

    async def _fold(self, claims: list[Claim]) -> None:
        """Report to the hub the results of the tables that have ended, and withdraw those who have left it."""
        table = self._tables.find(self.hub_id)
        hub = await self._tables.committed(table)
        if hub.game is None:  # Its lobby has just closed.
            return
        wanted, gone = {pairing.key for pairing in rules_of(hub).pairings()}, departed(hub)
        ended = [claim for claim in claims if key_of(claim) in wanted and not self._live(claim.table_id)]
        found = {key_of(claim): await self._readable(claim.table_id) for claim in ended}
        if found or gone or rules_of(hub).needs_deadline():
            async with self._tables.change(table) as hub:
                rules = rules_of(hub)
                rules.set_deadline(self._tables.now())
                for key, session in found.items():
                    result = result_of(session) if session else None
                    if session and result is None:
                        result = over_days.result_if_lost(session, rules.state.rounds[-1].matches[key.table - 1])
                    if result is None:
                        rules.void(key)
                    else:
                        rules.report(key, result)
                for seat in departed(hub):
                    rules.withdraw(seat)
                play.log_progress(hub)

    async def _readable(self, session_id: int) -> Session | None:
        """Return a session, live or ended, unless it broke or was set aside."""
        if table := self._live(session_id):
            return await self._tables.committed(table)
        # A table whose opening failed is set aside by a write that waits for a commit.
        await self._house.database.flush()
        state = await sessions.load_state(self._house.database, session_id)
        return None if state is None or state[0].status == "broken" else await self._tables.recall(session_id)

    async def _tidy(self, hub: Session, key: Key, table: Table) -> None:
        """Unseat those who are out of the competition, and stop a table that the hub has no more use for."""
        session, rules = await self._tables.committed(table), rules_of(hub)
        wanted = hub.live and any(pairing.key == key for pairing in rules.pairings())
        seats = session.fixture.entrants if session.fixture else ()
        conceded = rules.state.rounds[key.round - 1].matches[key.table - 1].conceded
        leavers = [seat for seat in seats if rules.status(seat) == "withdrawn" or seat in conceded]
        # A removal costs no rating: a table that it ends is only stopped, and at any other it counts as a kick.
        removed = [seat for seat in seats if wanted and rules.status(seat) == "removed" and seat not in leavers]
        if not wanted or any(_seated(session, seat) for seat in (*leavers, *removed)):
            async with self._tables.change(table) as session:
                for seat in (*leavers, *removed):  # First, so that giving up a lost game does not save their rating.
                    if session.live and (member := _seated(session, seat)) is not None:
                        if seat in removed:
                            session.attendance.kicked += (member,)
                        lobby.vacate(session, member)
                if session.live and not wanted:
                    session.end("stopped")

    async def _open_missing(self, hub: Session, claims: list[Claim]) -> tuple[set[Key], bool]:
        """Open a few tables. Return those for which there is no thread, and whether others are still to be opened."""
        if rules_of(hub).needs_deadline():  # The round was paired during this pass.
            return set(), True
        claimed, opened = set(map(key_of, claims)), 0
        blocked: set[Key] = set()
        for key in [pairing.key for pairing in rules_of(hub).pairings() if pairing.key not in claimed]:
            if opened == OPENED_A_PASS:
                return blocked, True
            if (thread_id := await self._threads.find(hub, key.table, claims)) is None:
                blocked.add(key)
                continue
            try:
                await self._open(key, thread_id, await self._last_picks(hub, key, claims), claims)
            except BusyError:  # Someone started a game in the thread meanwhile.
                return blocked, True
            opened += 1
        return blocked, False

    async def _last_picks(self, hub: Session, key: Key, claims: list[Claim]) -> dict[int, Any]:
        """Return what each of a table's entrants played as at their last table."""
        rounds, picks = rules_of(hub).state.rounds, {}
        for seat in rounds[key.round - 1].matches[key.table - 1].seats:
            own = [claim for claim in claims if seat in rounds[claim.round - 1].matches[claim.number - 1].seats]
            session = await self._readable(own[-1].table_id) if own else None
            if session and (pick := ready.pick_of(session, seat)) is not None:
                picks[seat] = pick
        return picks

    async def _open(self, key: Key, thread_id: int, picks: dict[int, Any], claims: list[Claim]) -> None:
        earlier = [claim for claim in claims if (claim.round, claim.number) == (key.round, key.table)]
        before = await self._readable(earlier[-1].table_id) if earlier else None
        hub = await self._tables.committed(self._tables.find(self.hub_id))  # It may have changed during a slow call.
        if pairing := next((one for one in rules_of(hub).pairings() if one.key == key), None):
            fewest = 0 if hub.options.in_pairs else SMALLEST_TABLE
            deadline = self._timekeeper.deadline_for(hub, key)
            opening = ready.table_opening(hub, hub.options.mode, key, pairing.seats, fewest, picks, deadline)
            if deadline and before:
                opening = opening._replace(readiness=over_days.carried_from(before))
            also = [store.add(hub.id, key, thread_id), personal.require_no_notice(hub.id)]
            self.open[key] = await self._tables.open(opening, self.guild_id, thread_id, ready.HOST, also)

    async def _keep_deadlines(self, round_time: int | None, *, excused: bool) -> list[int]:
        """See to the tables of a round that lasts days, and return the times at which they next need it."""
        if not round_time:
            return []
        moments = []
        for table in filter(self._tables.is_live, [*self.open.values()]):
            with suppress(OverError):
                moments += await self._timekeeper.keep_deadline(table, round_time, excused=excused)
            if excused:  # Discord may have archived its thread unheard, and this reopens it.
                self._house.delivery.redraw(table)
        return moments

    async def _observe(self, blocked: set[Key], *, excused: bool) -> list[int]:
        """Tell the hub how its tables stand, and return the times at which their waits run out."""
        hub = self._tables.find(self.hub_id)
        seen = await self._tables.committed(hub)
        view = rules_of(seen).view(None)
        news = {}
        deadlines = []
        hopeless = False
        self.playing = set()
        for number, match in enumerate(view.rounds[-1].matches if view.in_play else (), 1):
            key = Key(view.round, number, match.game)
            if match.decided:
                continue
            if table := self.open.get(key):
                progress = await self._timekeeper.check(table, match.progress, excused=excused)
                if progress.stage == "playing":
                    self.playing.add(table)
                    deadlines.append(progress.deadline)
            elif key in blocked and not self.open:
                progress = self._timekeeper.threadless(seen, match.progress, excused=excused)
                deadlines.append(progress.deadline)
                hopeless |= self._tables.now() >= progress.deadline
            else:
                progress = Progress(stage="blocked" if key in blocked else "opening")
            if progress != match.progress:
                news[key] = progress
        if news or hopeless:
            async with self._tables.change(hub) as session:
                for key, progress in news.items():
                    rules_of(session).observe(key, progress)
                if hopeless:
                    rules_of(session).call_off()
                    play.log_progress(session)
        return deadlines
