"""Weekly cups. One transaction opens a cup and moves its schedule on a week, so none is held twice."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary
from zoneinfo import ZoneInfoNotFoundError

import msgspec

from bot.chat.house import House, Service
from bot.chat.transport import payloads
from bot.chat.transport.api import CallError
from bot.chat.transport.rate_limit import Rank
from bot.content.times import next_weekly
from bot.content.zones import load_zone
from bot.errors import StoreError
from bot.games.registry import RULESETS
from bot.games.tournament.classic import Classic as Show
from bot.render.cards import Card
from bot.render.text import duration
from bot.sessions import lobby
from bot.sessions.competition import CUP, Competition
from bot.sessions.live.clocks import RETRY_SECONDS
from bot.sessions.live.tables import BusyError, OverError, Table
from bot.sessions.opening import Opening, usual_opening
from bot.sessions.policy import policy_of
from bot.sessions.session import Person, Session
from bot.settings import DAY
from cogs.cup import store
from cogs.cup.store import Schedule

LOOK_AGAIN_SECONDS = 3
AFTER_A_BUG_SECONDS = 3600
LATE_SIGNUP_MINUTES = 15
WEEK = 7 * DAY
IDLE_SECONDS, LONGEST_LOBBY_SECONDS = 120, 600
TO_A_LOBBY = (
    "🏆 The weekly cup is waiting for this channel. Start this game now, or its lobby closes: "
    f"after {duration(IDLE_SECONDS)} without a change, and in {duration(LONGEST_LOBBY_SECONDS)} at the latest."
)
TO_A_GAME = "🏆 The weekly cup is waiting for this channel. Its sign-up opens when this game ends."
log = logging.getLogger(__name__)


class _Warned(NamedTuple):
    """A table that has been told of a waiting cup, and the revision at which it was last seen to change."""

    table_id: int
    lobby: bool
    at: float
    revision: int
    changed_at: float


def zone_is_known(schedule: Schedule) -> bool:
    try:
        load_zone(schedule.zone)
    except ZoneInfoNotFoundError:
        return False
    return True


def opening_of(schedule: Schedule) -> Opening:
    """Return the competition that members play in a cup. It is the show if none is set, or no plugin runs them."""
    hub = next((mode for mode in RULESETS if mode.hub), None)
    if schedule.game is None or hub is None:
        return usual_opening(Show)
    chosen = {"game": schedule.game, "format": schedule.format, "rounds": schedule.rounds}
    return Opening(hub, msgspec.convert(chosen, hub.types.options))


async def obstacle(house: House, schedule: Schedule) -> str | None:
    """Return why a cup cannot be held in its channel, if it cannot."""
    return await house.venues.obstacle(schedule.guild_id, schedule.channel_id, threads=opening_of(schedule).mode.hub)


def _next_after(schedule: Schedule, after: float) -> Schedule:
    """Move a schedule on. If its zone has been withdrawn, it goes on in whole weeks from its last start."""
    if not zone_is_known(schedule):
        return schedule._replace(starts_at=schedule.starts_at + WEEK * (int(after - schedule.starts_at) // WEEK + 1))
    return schedule._replace(starts_at=next_weekly(schedule.weekday, schedule.minute, schedule.zone, after))


class Cups(Service):
    """Opens each server's cup, as a competition or the show. A week in which its channel cannot be used is skipped."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self.tables = house.tables
        self.scheduler = house.scheduler
        self.database = house.database
        self._warned: dict[int, _Warned] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def start(self) -> None:
        for schedule in await store.every(self.database):
            if self.tables.settings.serves(schedule.guild_id):
                self._set_alarm(schedule, schedule.opens_at)

    async def arrange(self, wanted: Schedule) -> Schedule:
        """Schedule a server's cup, and return its next start. An open lobby moves too, if the change is under a day."""
        async with self._lock(wanted.guild_id):
            before = await store.load(self.database, wanted.guild_id)
            held_at = before.held_at if before else 0
            soonest = _next_after(wanted, self.scheduler.now())
            reformatted = before is not None and opening_of(before) != opening_of(wanted)
            moves = abs(soonest.starts_at - held_at) < DAY and (reformatted or soonest.starts_at != held_at)
            if moves and (session := await self.signing_up(wanted.guild_id)):
                schedule = await self._move(session, soonest)
            else:
                schedule = _next_after(wanted._replace(held_at=held_at), max(self.scheduler.now(), held_at))
                await self.database.write(*store.put(schedule))
            self._warned.pop(wanted.guild_id, None)
            self._set_alarm(schedule, schedule.opens_at, on_time=True)
        return schedule

    async def signing_up(self, guild_id: int) -> Session | None:
        """Find a server's open cup lobby, which need not be in the channel that its cups are now set for."""
        for table in [*self.tables.by_guild.get(guild_id, ())]:
            with suppress(OverError):
                session = await self.tables.committed(table)
                if session.competition and session.competition.kind == CUP and session.status == "lobby":
                    return session
        return None

    async def _move(self, session: Session, schedule: Schedule) -> Schedule:
        """Give an open lobby this start, with its entrants. One in another channel or format closes, to open anew."""
        table = self.tables.find(session.id)
        wanted = opening_of(schedule)
        same_format = session.mode is wanted.mode and (session.mode is Show or session.options == wanted.options)
        if table.channel_id != schedule.channel_id or not same_format:
            await self.tables.end(table, "stopped")
            await self.database.write(*store.put(schedule))
            return schedule
        following = _next_after(schedule._replace(held_at=schedule.starts_at), schedule.starts_at)
        async with self.tables.change(table) as session:
            lobby.require_lobby(session)
            session.reschedule(Competition(schedule.starts_at, schedule.role_id, CUP), store.put(following))
        return following

    async def cancel(self, guild_id: int) -> bool:
        """End a server's cups, and say whether it had any. One that is signing up closes too."""
        async with self._lock(guild_id):
            if await store.load(self.database, guild_id) is None:
                return False
            self._warned.pop(guild_id, None)
            await self.database.write(store.drop(guild_id))
            self.scheduler.cancel((CUP, guild_id))
        if session := await self.signing_up(guild_id):
            await self.tables.end(self.tables.find(session.id), "stopped")
        return True

    def _lock(self, guild_id: int) -> asyncio.Lock:
        return self._locks.setdefault(guild_id, asyncio.Lock())

    def _set_alarm(self, schedule: Schedule, when: float, *, on_time: bool = False) -> None:
        self.scheduler.at((CUP, schedule.guild_id), when, partial(self._on_alarm, schedule, on_time=on_time))

    def _look_again(self, schedule: Schedule, seconds: float) -> None:
        self.scheduler.after((CUP, schedule.guild_id), seconds, partial(self._on_alarm, schedule, on_time=False))

    async def _on_alarm(self, schedule: Schedule, *, on_time: bool) -> None:
        guild_id, now = schedule.guild_id, self.scheduler.now()
        async with self._lock(guild_id):
            if (CUP, guild_id) in self.scheduler:  # It was set anew while this alarm waited its turn.
                return
            if not self.house.clocks.reachable(guild_id):
                self._look_again(schedule, LOOK_AGAIN_SECONDS)
                return
            try:
                if table := self.tables.by_channel.get(schedule.channel_id):
                    await self._wait_for(table, self.scheduler.steady())
                    self._look_again(schedule, LOOK_AGAIN_SECONDS)
                    return
                self._warned.pop(guild_id, None)
                if stored := await store.load(self.database, guild_id):
                    # One that is held up still gets a fair sign-up. One set at short notice starts when it said.
                    least = 0 if on_time else 60 * min(stored.signup, LATE_SIGNUP_MINUTES)
                    following = await self._open(stored, now, least) if stored.opens_at <= now else stored
                    self._set_alarm(following, following.opens_at)
            except (BusyError, OverError):
                self._look_again(schedule, LOOK_AGAIN_SECONDS)
            except StoreError as error:
                log.warning("guild %s: its cup could not be opened: %s", guild_id, error)
                self._look_again(schedule, RETRY_SECONDS)
            except Exception:
                log.exception("guild %s: its cup could not be opened", guild_id)
                self._look_again(schedule, AFTER_A_BUG_SECONDS)

    async def _wait_for(self, table: Table, now: float) -> None:
        """Tell the table that has a cup's channel of the wait. A lobby closes if it then stays idle, or lingers."""
        session = await self.tables.committed(table)
        warned = self._warned.get(table.guild_id)
        is_lobby = session.status == "lobby" and policy_of(session).casual
        revision = session.revision
        if warned is None or (warned.table_id, warned.lobby) != (table.id, is_lobby):
            await self._say_waiting(table, lobby=is_lobby)
            self._warned[table.guild_id] = _Warned(table.id, is_lobby, now, revision, now)
        elif is_lobby and revision != warned.revision and now - warned.at < LONGEST_LOBBY_SECONDS:
            self._warned[table.guild_id] = warned._replace(revision=revision, changed_at=now)
        elif is_lobby and (now - warned.changed_at >= IDLE_SECONDS or now - warned.at >= LONGEST_LOBBY_SECONDS):
            async with self.tables.change(table) as session:
                if session.status == "lobby":  # It may have started while this waited for the lock.
                    session.end("abandoned")

    async def _say_waiting(self, table: Table, *, lobby: bool) -> None:
        text, nonce = (TO_A_LOBBY, f"l{table.id}") if lobby else (TO_A_GAME, f"g{table.id}")
        message = payloads.message(Card(content=text))
        with suppress(CallError):  # A channel that takes no message cannot show the table's board either.
            await self.house.api.send(table.channel_id, Rank.ATTENDED_PROMPT, message, nonce)

    async def _open(self, schedule: Schedule, now: float, least_signup: int) -> Schedule:
        """Open a cup that is due, however late, unless the next is less than a day off. Return the next."""
        following = _next_after(schedule, max(schedule.starts_at, now))
        if following.opens_at - now < DAY or not await self._usable(schedule):
            await self.database.write(*store.put(following))
            return following
        following = following._replace(held_at=schedule.starts_at)
        role_id = schedule.role_id
        if role_id and self.house.venues.role_is_gone(schedule.guild_id, role_id):
            role_id = None
        competition = Competition(max(schedule.starts_at, int(now) + least_signup), role_id, CUP)
        opening = opening_of(schedule)._replace(competition=competition)
        host = Person(0, competition.terms.host)
        await self.tables.open(opening, schedule.guild_id, schedule.channel_id, host, store.put(following))
        return following

    async def _usable(self, schedule: Schedule) -> bool:
        if self.house.gateway.has_left(schedule.guild_id):
            return False
        return not await obstacle(self.house, schedule)
