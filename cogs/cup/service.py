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
from bot.chat.plans import PlansChanged
from bot.chat.transport import payloads
from bot.chat.transport.api import CallError
from bot.chat.transport.rate_limit import Rank
from bot.content.times import next_weekly
from bot.content.zones import load_zone
from bot.errors import RefusedError, StoreError
from bot.games.registry import RULESETS
from bot.games.tournament.classic import Classic as Show
from bot.language import later, speaking, tr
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
from cogs.cup.store import MOST_CUPS, Schedule

LOOK_AGAIN_SECONDS = 3
AFTER_A_BUG_SECONDS = 3600
LATE_SIGNUP_MINUTES = 15
WEEK = 7 * DAY
IDLE_SECONDS, LONGEST_LOBBY_SECONDS = 120, 600
TO_A_LOBBY = later(
    "🏆 A weekly cup is waiting for this channel. Start this game now, or its lobby closes: after "
    "{idle} without a change, and in {longest} at the latest."
)
TO_A_GAME = later("🏆 A weekly cup is waiting for this channel. Its sign-up opens when this game ends.")
TO_A_CUP = later("🏆 Another cup is waiting for this channel. Its sign-up opens when this one ends.")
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
    chosen = {
        "game": schedule.game,
        "format": schedule.format,
        "rounds": schedule.rounds,
        "name": schedule.own_name or None,
    }
    return Opening(hub, msgspec.convert(chosen, hub.types.options))


async def obstacle(house: House, schedule: Schedule) -> str | None:
    """Return why a cup cannot be held in its channel, if it cannot."""
    return await house.venues.obstacle(schedule.guild_id, schedule.channel_id, threads=opening_of(schedule).mode.hub)


def _next_after(schedule: Schedule, after: float) -> Schedule:
    """Move a schedule on. If its zone has been withdrawn, it goes on in whole weeks from its last start."""
    if not zone_is_known(schedule):
        return schedule._replace(starts_at=schedule.starts_at + WEEK * (int(after - schedule.starts_at) // WEEK + 1))
    return schedule._replace(starts_at=next_weekly(schedule.weekday, schedule.minute, schedule.zone, after))


def _alarm_key(schedule: Schedule) -> tuple[str, int, int]:
    return CUP, schedule.guild_id, schedule.number


def _competition(schedule: Schedule, starts_at: int, role_id: int | None) -> Competition:
    return Competition(starts_at, role_id, CUP, cup=schedule.number, name=schedule.own_name)


def _first_in_channel(schedule: Schedule, cups: list[Schedule]) -> Schedule:
    """Return the cup whose turn is next in this one's channel: the one that starts soonest."""
    return min((cup for cup in cups if cup.channel_id == schedule.channel_id), key=lambda cup: cup.starts_at)


class Cups(Service):
    """Opens each cup, as a competition or the show. A week in which its channel cannot be used is skipped."""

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

    async def arrange(self, wanted: Schedule) -> Schedule | None:
        """Schedule a cup, and return the one of its name that it replaces, if any.

        An open lobby moves too, if the change is under a day.
        """
        async with self._lock(wanted.guild_id):
            cups = await store.load(self.database, wanted.guild_id)
            if before := store.named(cups, wanted.name):
                wanted = wanted._replace(number=before.number, name=before.name)
                self._warned.pop(before.channel_id, None)
            elif len(cups) >= MOST_CUPS:
                raise RefusedError(
                    "A server can have {count} cups. Name one of them to replace it, or make room with /settings "
                    "cup cancel.",
                    count=MOST_CUPS,
                )
            else:
                wanted = wanted._replace(number=cups[-1].number + 1 if cups else 1)
            held_at = before.held_at if before else 0
            soonest = _next_after(wanted, self.scheduler.now())
            reformatted = before is not None and opening_of(before) != opening_of(wanted)
            moves = abs(soonest.starts_at - held_at) < DAY and (reformatted or soonest.starts_at != held_at)
            if moves and (session := await self.signing_up(wanted)):
                schedule = await self._move(session, soonest)
            else:
                schedule = _next_after(wanted._replace(held_at=held_at), max(self.scheduler.now(), held_at))
                await self.database.write(*store.put(schedule))
            self._set_alarm(schedule, schedule.opens_at, on_time=True)
            self._wake_others(schedule, cups)
        return before

    async def signing_up(self, cup: Schedule) -> Session | None:
        """Find a cup's open lobby, which need not be in the channel that the cup is now set for."""
        for table in [*self.tables.by_guild.get(cup.guild_id, ())]:
            with suppress(OverError):
                session = await self.tables.committed(table)
                held = session.competition
                if held and (held.kind, held.cup) == (CUP, cup.number) and session.status == "lobby":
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
            session.reschedule(_competition(schedule, schedule.starts_at, schedule.role_id), store.put(following))
        return following

    async def cancel(self, guild_id: int, name: str | None) -> Schedule | None:
        """End the cup of this name, or the first, and return it if there was one. Its open lobby closes too."""
        async with self._lock(guild_id):
            cups = await store.load(self.database, guild_id)
            if (cup := store.named(cups, name)) is None:
                return None
            self._warned.pop(cup.channel_id, None)
            await self.database.write(store.drop(cup))
            self.scheduler.cancel(_alarm_key(cup))
            self._wake_others(cup, cups)
            if session := await self.signing_up(cup):
                await self.tables.end(self.tables.find(session.id), "stopped")
        self.house.events.publish(PlansChanged(guild_id))
        return cup

    def _wake_others(self, changed: Schedule, cups: list[Schedule]) -> None:
        """Look again at each other cup that is due, since it may have been waiting for the changed one's turn."""
        for cup in cups:
            if cup.number != changed.number and cup.opens_at < self.scheduler.now():
                self._look_again(cup, LOOK_AGAIN_SECONDS)

    def _lock(self, guild_id: int) -> asyncio.Lock:
        return self._locks.setdefault(guild_id, asyncio.Lock())

    def _set_alarm(self, schedule: Schedule, when: float, *, on_time: bool = False) -> None:
        self.scheduler.at(_alarm_key(schedule), when, partial(self._on_alarm, schedule, on_time=on_time))
        self.house.events.publish(PlansChanged(schedule.guild_id))

    def _look_again(self, schedule: Schedule, seconds: float) -> None:
        self.scheduler.after(_alarm_key(schedule), seconds, partial(self._on_alarm, schedule, on_time=False))

    async def _on_alarm(self, schedule: Schedule, *, on_time: bool) -> None:
        guild_id, now = schedule.guild_id, self.scheduler.now()
        async with self._lock(guild_id):
            if _alarm_key(schedule) in self.scheduler:  # It was set anew while this alarm waited its turn.
                return
            if not self.house.clocks.reachable(guild_id):
                self._look_again(schedule, LOOK_AGAIN_SECONDS)
                return
            try:
                await self._open_in_turn(schedule, now, on_time=on_time)
            except (BusyError, OverError):
                self._look_again(schedule, LOOK_AGAIN_SECONDS)
            except StoreError as error:
                log.warning("guild %s: its cup could not be opened: %s", guild_id, error)
                self._look_again(schedule, RETRY_SECONDS)
            except Exception:
                log.exception("guild %s: its cup could not be opened", guild_id)
                self._look_again(schedule, AFTER_A_BUG_SECONDS)

    async def _open_in_turn(self, schedule: Schedule, now: float, *, on_time: bool) -> None:
        """Open a cup if it is due, its channel is free and no cup there starts sooner. Set its next alarm."""
        cups = await store.load(self.database, schedule.guild_id)
        if (cup := store.numbered(cups, schedule.number)) is None:
            return
        first = _first_in_channel(cup, cups)
        if cup.opens_at > now:
            self._set_alarm(cup, cup.opens_at)
        elif first is not cup:
            self._look_again(cup, max(first.opens_at - now, 0) + LOOK_AGAIN_SECONDS)
        elif table := self.tables.by_channel.get(cup.channel_id):
            await self._wait_for(table, self.scheduler.steady())
            self._look_again(cup, LOOK_AGAIN_SECONDS)
        else:
            self._warned.pop(cup.channel_id, None)
            # One that is held up still gets a fair sign-up. One set at short notice starts when it said.
            following = await self._open(cup, now, 0 if on_time else 60 * min(cup.signup, LATE_SIGNUP_MINUTES))
            self._set_alarm(following, following.opens_at)

    async def _wait_for(self, table: Table, now: float) -> None:
        """Tell the table that has a cup's channel of the wait. A lobby closes if it then stays idle, or lingers."""
        session = await self.tables.committed(table)
        warned = self._warned.get(table.channel_id)
        is_lobby = session.status == "lobby" and policy_of(session).casual
        revision = session.revision
        if warned is None or (warned.table_id, warned.lobby) != (table.id, is_lobby):
            await self._say_waiting(table, session, lobby=is_lobby)
            self._warned[table.channel_id] = _Warned(table.id, is_lobby, now, revision, now)
        elif is_lobby and revision != warned.revision and now - warned.at < LONGEST_LOBBY_SECONDS:
            self._warned[table.channel_id] = warned._replace(revision=revision, changed_at=now)
        elif is_lobby and (now - warned.changed_at >= IDLE_SECONDS or now - warned.at >= LONGEST_LOBBY_SECONDS):
            async with self.tables.change(table) as session:
                if session.status == "lobby":  # It may have started while this waited for the lock.
                    session.end("abandoned")

    async def _say_waiting(self, table: Table, session: Session, *, lobby: bool) -> None:
        text, nonce = (TO_A_LOBBY, f"l{table.id}") if lobby else (TO_A_GAME, f"g{table.id}")
        if session.competition and session.competition.kind == CUP:
            text = TO_A_CUP
        with speaking(self.house.languages.of(session.guild_id, table.channel_id)):
            message = payloads.message(
                Card(content=tr(text, idle=duration(IDLE_SECONDS), longest=duration(LONGEST_LOBBY_SECONDS)))
            )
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
        competition = _competition(schedule, max(schedule.starts_at, int(now) + least_signup), role_id)
        opening = opening_of(schedule)._replace(competition=competition)
        host = Person(0, competition.terms.host)
        with speaking(self.house.languages.of(schedule.guild_id, schedule.channel_id)):
            await self.tables.open(opening, schedule.guild_id, schedule.channel_id, host, store.put(following))
        return following

    async def _usable(self, schedule: Schedule) -> bool:
        if self.house.gateway.has_left(schedule.guild_id):
            return False
        return not await obstacle(self.house, schedule)
