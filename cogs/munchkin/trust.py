"""A server's record of who has helped and who has betrayed in Backstab. A game adds to it once, however it ends."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.chat.house import House
from bot.games.game import Event
from bot.games.munchkin.backstab.events import Fought, Met
from bot.games.munchkin.backstab.rules import Backstab
from bot.render.munchkin.backstab.trust import ServerTrust, trust_in
from bot.sessions.events import Committing
from bot.sessions.notes import Reclaimed, SeatTaken, TimeCalled, Vacated
from bot.sessions.session import Session
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.munchkin import store


async def attach(database: Database, session: Session) -> None:
    """Give a game in progress its members' records."""
    if session.mode is not Backstab or session.status != "playing":
        return
    records = ServerTrust()
    for nth, seat in enumerate(session.attendance.seats):
        if seat.member in session.members:
            found = await store.load_trust(database, session.guild_id, session.members[seat.member].id)
            if any(found):
                records[nth] = found
    session.attached.put(records)


async def attach_for_new_seats(house: House, event: Committing) -> None:
    unsaved = event.session.unsaved
    if unsaved.starts_or_ends or any(isinstance(one, SeatTaken) for one in unsaved.events):
        await attach(house.database, event.session)


async def record(_: Database, session: Session) -> list[Statement]:
    """Return the statements that add an ended game's hires between members."""
    if session.mode is not Backstab or session.live:
        return []
    seats = session.attendance.seats
    hires: defaultdict[tuple[int, int], str] = defaultdict(str)
    for fought, seat in reversed([*_hires_in_person(session.log)]):
        helper, hero = seats[seat].member, seats[fought.seat].member
        if helper is not None and hero is not None:
            betrayed = trust_in(session.content, [fought], seat).betrayed
            hires[helper, hero] += store.BETRAYED if betrayed else store.HELPED
    return [store.add_hires(session.id, helper, hero, letters) for (helper, hero), letters in hires.items()]


def _hires_in_person(log: Sequence[Event]) -> Iterator[tuple[Fought, int]]:
    """Yield each fight with its helper, unless a bot held that seat or the hero's at any time since the meeting."""
    stand_ins = {event.seat for event in log if isinstance(event, SeatTaken)}
    absent: set[int] = set()
    for event in log:
        match event:
            case Vacated(seat):
                stand_ins.add(seat)
                absent.add(seat)
            case Reclaimed(seat) | SeatTaken(seat):
                stand_ins.discard(seat)
            case Met():
                absent = set(stand_ins)
            case Fought(seat=hero, helper=int(helper)) if not absent & {hero, helper}:
                yield event, helper
            case TimeCalled():
                return
