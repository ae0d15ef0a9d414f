"""Whom it would cost rating to walk out of a game, or to stop it."""

from math import inf

from bot.chat.events import Quitting
from bot.chat.house import House
from bot.language import tr
from bot.render.text import escape, listed
from bot.sessions import play
from bot.sessions.session import Person, Session
from bot.store.database import Database
from cogs.league.hook import quit_order
from cogs.league.preferences import calendar_of
from cogs.league.scoring.allowances import DAILY_GAMES
from cogs.league.store import results as sql


async def warn(house: House, event: Quitting) -> None:
    """Add what leaving or stopping would cost in rating to the question that the member is asked."""
    session, person, now = event.session, event.reply.person, house.tables.now()
    if session.game is None:
        return
    if not event.stopping or play.has_rival(session, person):
        if await _leaving_costs_rating(house.database, session, person, now):
            event.warnings.append(tr("⚠️ This game is rated, so that **costs you rating**."))
    elif losers := await _losers_by_stopping(house.database, session, person, now):
        names = listed(escape(one.name) for one in losers)
        event.warnings.append(
            tr("⚠️ This game is rated, so that **costs {names} rating**, for being away or having left.", names=names)
        )


async def _leaving_costs_rating(database: Database, session: Session, person: Person, now: float) -> bool:
    in_play = session.game and set(session.seats_of(person.id)) & set(session.game.playing())
    # A rival who is only away can come back, and so outlast the one who leaves.
    rivals = [member for member, one in session.attendance.presence.items() if not one.left]
    return bool(in_play) and session.number > 1 and await _rated_against(database, session, person, rivals, now)


async def _losers_by_stopping(database: Database, session: Session, stopper: Person, now: float) -> list[Person]:
    """List who would lose rating: each who stops, has left or is away loses to those who outlasted them."""
    if session.number <= 1:
        return []
    quits = quit_order(session)
    if session.seats_of(stopper.id):
        quits.setdefault(session.member_of(stopper.id), max(quits.values(), default=0) + 1)
    seated = {seat.member for seat in session.attendance.seats}
    lasted = {member: quits.get(member, inf) for member in session.members if member in seated}
    losers = []
    for member, own in lasted.items():
        rivals = [other for other, theirs in lasted.items() if theirs > own]
        if await _rated_against(database, session, session.members[member], rivals, now):
            losers.append(session.members[member])
    return losers


async def _rated_against(database: Database, session: Session, person: Person, rivals: list[int], now: float) -> bool:
    """Say whether the league still rates this member's games today against any of these others at the table."""
    rated = {member: one.id for member, one in session.members.items() if member not in session.attendance.unrated}
    others = {rated[member] for member in rivals if member in rated} - {person.id}
    if not session.mode.rated or not others or person.id not in rated.values():
        return False
    pairs = await sql.pairs(database, session.guild_id, [person.id, *others])
    records = (pairs.get((min(person.id, other), max(person.id, other))) for other in others)
    today = (await calendar_of(database, session.guild_id)).day(now)
    return any(pair is None or pair.day < today or pair.rated_games < DAILY_GAMES for pair in records)
