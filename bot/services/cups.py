"""Weekly cups. Opening one and moving its fixture on a week are one transaction, so none is held twice."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from bot.content.times import next_weekly
from bot.errors import StoreError
from bot.sessions import lobby
from bot.sessions.clocks import RETRY_SECONDS, Clocks
from bot.sessions.opening import Opening
from bot.sessions.session import Cup, Person, Session
from bot.sessions.tables import BusyError, OverError, Table
from bot.settings import DAY
from bot.store import cups as sql
from bot.store.cups import Fixture

HOST = Person(0, "The Jester")
LOOK_AGAIN_SECONDS = 3
AFTER_A_BUG_SECONDS = 3600
LATE_SIGNUP_MINUTES = 15
log = logging.getLogger(__name__)


def _moved_on(fixture: Fixture, after: float) -> Fixture:
    return fixture._replace(starts_at=next_weekly(fixture.weekday, fixture.minute, fixture.zone, after))


class Cups:
    """Opens each server's cup as a table like `opening`, unless the bot `has_left` that server."""

    def __init__(self, clocks: Clocks, opening: Opening, has_left: Callable[[int], bool]) -> None:
        self.clocks, self.opening, self.has_left = clocks, opening, has_left
        self.tables, self.scheduler, self.database = clocks.tables, clocks.scheduler, clocks.tables.database
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def resume(self) -> None:
        for fixture in await sql.every(self.database):
            if self.tables.settings.serves(fixture.guild_id):
                self._arm(fixture, fixture.opens_at)

    async def arrange(self, wanted: Fixture) -> Fixture:
        """Set a server's cup, and give it with its next start. One that is signing up moves, by less than a day."""
        async with self._lock(wanted.guild_id):
            before = await sql.load(self.database, wanted.guild_id)
            held_at = before.held_at if before else 0
            soonest = _moved_on(wanted, self.scheduler.now())
            moves = 0 < abs(soonest.starts_at - held_at) < DAY
            if moves and (session := await self.signing_up(wanted.guild_id)):
                fixture = await self._move(self.tables.find(session.id), soonest)
            else:
                fixture = _moved_on(wanted._replace(held_at=held_at), max(self.scheduler.now(), held_at))
                await self.database.write(*sql.put(fixture))
            self._arm(fixture, fixture.opens_at, as_promised=True)
        return fixture

    async def signing_up(self, guild_id: int) -> Session | None:
        """Find a server's open cup lobby, which need not be in the channel that its cups are now set for."""
        for table in [*self.tables.by_guild.get(guild_id, ())]:
            with suppress(OverError):
                session = await self.tables.committed(table)
                if session.cup and session.status == "lobby":
                    return session
        return None

    async def _move(self, table: Table, fixture: Fixture) -> Fixture:
        """Give an open lobby this start, with its entrants. One in another channel closes, to open anew."""
        if table.channel_id != fixture.channel_id:
            await self.tables.end(table, "stopped")
            await self.database.write(*sql.put(fixture))
            return fixture
        following = _moved_on(fixture._replace(held_at=fixture.starts_at), fixture.starts_at)
        async with self.tables.change(table) as session:
            lobby.require_lobby(session)
            session.cup = Cup(fixture.starts_at, fixture.role_id)
            session.unsaved.plan, session.unsaved.also = True, sql.put(following)
        return following

    async def cancel(self, guild_id: int, channel_id: int | None = None) -> bool:
        """End a server's cups, if they are in this channel or none is given. One that is signing up closes too."""
        async with self._lock(guild_id):
            fixture = await sql.load(self.database, guild_id)
            if fixture is None or channel_id not in (None, fixture.channel_id):
                return False
            await self.database.write(sql.drop(guild_id))
            self.scheduler.cancel(("cup", guild_id))
        if channel_id is None and (session := await self.signing_up(guild_id)):
            await self.tables.end(self.tables.find(session.id), "stopped")
        return True

    def _lock(self, guild_id: int) -> asyncio.Lock:
        return self._locks.setdefault(guild_id, asyncio.Lock())

    def _arm(self, fixture: Fixture, when: float, *, as_promised: bool = False) -> None:
        self.scheduler.at(("cup", fixture.guild_id), when, partial(self._ring, fixture, as_promised=as_promised))

    async def _ring(self, fixture: Fixture, *, as_promised: bool) -> None:
        guild_id, now = fixture.guild_id, self.scheduler.now()
        async with self._lock(guild_id):
            if ("cup", guild_id) in self.scheduler:  # It was set anew while this alarm waited its turn.
                return
            if fixture.channel_id in self.tables.by_channel or not self.clocks.reachable(guild_id):
                self._arm(fixture, now + LOOK_AGAIN_SECONDS)
                return
            try:
                if stored := await sql.load(self.database, guild_id):
                    # One that is held up still gets a fair sign-up. One set at short notice starts when it said.
                    least = 0 if as_promised else 60 * min(stored.signup, LATE_SIGNUP_MINUTES)
                    following = await self._hold(stored, now, least) if stored.opens_at <= now else stored
                    self._arm(following, following.opens_at)
            except BusyError:
                self._arm(fixture, now + LOOK_AGAIN_SECONDS)
            except StoreError as error:
                log.warning("guild %s: its cup could not be opened: %s", guild_id, error)
                self._arm(fixture, now + RETRY_SECONDS)
            except Exception:
                log.exception("guild %s: its cup could not be opened", guild_id)
                self._arm(fixture, now + AFTER_A_BUG_SECONDS)

    async def _hold(self, fixture: Fixture, now: float, least_signup: int) -> Fixture:
        """Open a cup that is due, however late, unless the next is less than a day off. Give the next."""
        following = _moved_on(fixture, max(fixture.starts_at, now))
        if self.has_left(fixture.guild_id) or following.opens_at - now < DAY:
            await self.database.write(*sql.put(following))
            return following
        following = following._replace(held_at=fixture.starts_at)
        starts_at = max(fixture.starts_at, int(now) + least_signup)
        opening = self.opening._replace(cup=Cup(starts_at, fixture.role_id))
        await self.tables.open(opening, fixture.guild_id, fixture.channel_id, HOST, sql.put(following))
        return following
