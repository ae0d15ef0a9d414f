"""Whether walking out of a game would cost a member rating."""

from bot.league.boards import day_of
from bot.league.history import DAILY_GAMES
from bot.sessions.session import Person, Session
from bot.store import league as sql
from bot.store.database import Database


async def leaving_costs_rating(database: Database, session: Session, person: Person, now: float) -> bool:
    in_play = session.game and set(session.seats_of(person.id)) & set(session.game.playing())
    # A rival who is only away can come back, and so outlast the one who leaves.
    rivals = [member for member, one in session.attendance.presence.items() if not one.left]
    return bool(in_play) and await _rated_against(database, session, person, rivals, now)


async def stopping_costs_rating(database: Database, session: Session, person: Person, now: float) -> bool:
    under_way = session.number > 1 and session.seats_of(person.id)
    rivals = [member for member, one in session.attendance.presence.items() if not (one.left or one.away)]
    return bool(under_way) and await _rated_against(database, session, person, rivals, now)


async def _rated_against(database: Database, session: Session, person: Person, rivals: list[int], now: float) -> bool:
    """Say whether the league still rates this member's games today against any of these others at the table."""
    others = {session.members[member].id for member in rivals if member in session.members} - {person.id}
    if not session.mode.rated or not others:
        return False
    pairs = await sql.pairs(database, session.guild_id, [person.id, *others])
    records = (pairs.get((min(person.id, other), max(person.id, other))) for other in others)
    return any(pair is None or pair.day != day_of(now) or pair.rated_games < DAILY_GAMES for pair in records)
