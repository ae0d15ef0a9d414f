"""Backing a side to win a game. A call is its own row and takes no lock, so a crowd never holds up the players."""

from bot.errors import RefusedError
from bot.games.timeline import Timeline
from bot.sessions.session import Person, Session
from bot.sessions.tables import Table, Tables
from bot.store import backings as sql
from bot.store import names
from bot.store.backings import Backing

CLOSING_CHANCE = 0.9
CLOSED = f"Calls closed when a side passed {CLOSING_CHANCE:.0%}."
OWN_GAME = "Players cannot back their own game."


def calls_closed(timeline: Timeline) -> bool:
    """Say whether a side has ever passed the closing chance. Calls do not open again if it falls back."""
    return any(max(point.chances) > CLOSING_CHANCE for point in timeline.points)


async def back(tables: Tables, table: Table, person: Person, side: int, timeline: Timeline) -> None:
    """Fix a member's call, at the side's chance at the timeline's latest point."""
    session, chances = await tables.committed(table), timeline.latest.chances
    _check(session, person, side, timeline)
    backing = Backing(person.id, person.own_name, side, chances[side], int(tables.now() * 1000))
    # Held and queued before any await: a second click is refused, and the commit that ends the game comes after it.
    session.backings[person.id] = backing
    try:
        await tables.database.write(
            sql.put(table.id, table.guild_id, backing),
            names.enrol(table.guild_id, person.id, person.own_name, person.username),
        )
    except BaseException:
        del session.backings[person.id]
        raise
    if table.session is not session:  # It was read again meanwhile, perhaps before the row was there.
        async with table.lock:
            table.session = None


def _check(session: Session, person: Person, side: int, timeline: Timeline) -> None:
    if not session.live:
        raise RefusedError("Too late: that game is over.")
    if session.was_seated(person.id):
        raise RefusedError(OWN_GAME)
    if person.id in session.backings:
        raise RefusedError("You have made your call on this game, and it cannot be changed.")
    if calls_closed(timeline):
        raise RefusedError(CLOSED)
    if not dict(enumerate(timeline.latest.chances)).get(side):
        raise RefusedError("That side can no longer win. Back another.")
