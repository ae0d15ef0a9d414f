"""Sparing members a ping for an invitation like one that they have just declined or ignored."""

from itertools import takewhile

from msgspec import msgpack

from bot.sessions.opening import Opening
from bot.sessions.session import Attendance, Person, Seat
from bot.store import invitations as sql
from bot.store.database import Database

PEACE_SECONDS = 3600
MOST_UNANSWERED = 2


async def politely(database: Database, opening: Opening, guild_id: int, host: Person, now: float) -> Opening:
    """Leave unpinged whoever has lately passed over an invitation from this host, or a few from anyone."""
    if not opening.invited:
        return opening
    since, unpinged = int((now - PEACE_SECONDS) * 1000), set()
    tables = await sql.recent_tables(database, guild_id, [person.id for person in opening.invited], since)
    for user_id, own in tables.items():
        callers = [table.opener for table in takewhile(_passed_over, own)]
        if host.id in callers or len(callers) >= MOST_UNANSWERED:
            unpinged.add(user_id)
    return opening._replace(unpinged=frozenset(unpinged))


def _passed_over(table: sql.RecentTable) -> bool:
    attendance, opener = msgpack.decode(table.seating, type=Attendance), 0
    uninvited = opener, *attendance.kicked, *attendance.moderators
    return table.member not in uninvited and Seat(table.member) not in attendance.seats
