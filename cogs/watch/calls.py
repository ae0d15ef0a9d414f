"""Backing a side to win a game. A call is its own row and takes no lock, so a crowd never holds up the players."""

from bot.errors import RefusedError
from bot.games.timeline import Timeline
from bot.sessions.live.tables import Table, Tables
from bot.sessions.session import Person, Session
from cogs.league.backings import Backing, Backings
from cogs.league.preferences import calendar_of
from cogs.league.scoring.allowances import BACKINGS, LIMITS, exhausted
from cogs.league.store import names
from cogs.league.store.results import Book, as_backer
from cogs.league.unrated import require_may_call
from cogs.watch import store
from cogs.watch.cards.backing import OVER, OWN_GAME, closed_notice
from cogs.watch.cards.coverage import calls_closed


async def back(tables: Tables, table: Table, person: Person, side: int, timeline: Timeline) -> None:
    """Fix a member's call, at the side's chance at the timeline's latest point."""
    await require_may_call(tables, table.guild_id, person.id)
    day = (await calendar_of(tables.database, table.guild_id)).day(tables.now())
    used_up = await exhausted(tables.database, table.guild_id, day, [person.id])
    session = await tables.committed(table)
    _check(session, person, side, timeline)
    if session.calls_score and (person.id, BACKINGS) in used_up:
        raise RefusedError(
            "You have made today's {most} calls for points. You get more at midnight.", most=LIMITS[BACKINGS]
        )
    backing = Backing(person.id, person.own_name, side, timeline.latest.chances[side], int(tables.now() * 1000))
    book = Book(table.guild_id, person.id, table.id, backing.called_at, as_backer(table.id, person.id))
    # Held and queued before any await: a second click is refused, and the commit that ends the game comes after it.
    session.attached[Backings][person.id] = backing
    try:
        await tables.database.write(
            store.put(table.id, table.guild_id, backing),
            names.enrol(table.guild_id, person.id, person.own_name, person.username),
            *([book.use_allowance(BACKINGS, day)] if session.calls_score else []),
        )
    except BaseException:
        del session.attached[Backings][person.id]
        raise
    if table.session is not session:  # It was read again meanwhile, perhaps before the row was there.
        async with table.lock:
            table.session = None


def _check(session: Session, person: Person, side: int, timeline: Timeline) -> None:
    if not session.live:
        raise RefusedError(OVER)
    if session.was_seated(person.id):
        raise RefusedError(OWN_GAME)
    if person.id in session.attached[Backings]:
        raise RefusedError("You have made your call on this game, and it cannot be changed.")
    if calls_closed(timeline):
        raise RefusedError(closed_notice())
    if not dict(enumerate(timeline.latest.chances)).get(side):
        raise RefusedError("That side can no longer win. Back another.")
