"""Whose Gauntlet run counts."""

from bot.games.battle.gauntlet import Gauntlet
from bot.sessions.notes import Conceded, Kicked, Reclaimed, Vacated
from bot.sessions.session import Person, Session
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.daily import store
from cogs.league.boards import ALL_TIME, ranking_board
from cogs.league.preferences import calendar_of
from cogs.league.store import names


def _people(session: Session, members: set[int | None]) -> list[Person]:
    return [person for member, person in session.members.items() if member in members]


def finishers(session: Session) -> list[Person]:
    """List the members who were there when a run ended, or who ended it themselves by stopping it or leaving last."""
    attendance = session.attendance
    present = {seat.member for seat in attendance.seats}
    last_leaver = None
    for event in session.log:
        if isinstance(event, Vacated):
            member = attendance.seats[event.seat].member
            present.discard(member)
            last_leaver = member if event.left else None
        elif isinstance(event, Reclaimed | Conceded):
            present.add(attendance.seats[event.seat].member)
    if session.status == "abandoned" and all(one.left for one in attendance.presence.values()):
        present.add(last_leaver)
    removed = {event.member for event in session.log if isinstance(event, Kicked)}
    return _people(session, present - removed)


async def record_run(database: Database, session: Session) -> list[Statement]:
    """Spend the players' try when a run starts, and store its score when it ends."""
    if not isinstance(session.game, Gauntlet):
        return []
    run = session.guild_id, session.options.day, session.id
    if session.live:
        seated = _people(session, {seat.member for seat in session.attendance.seats} - {*session.attendance.unrated})
        enrolments = [names.enrol(session.guild_id, one.id, one.own_name, one.username) for one in seated]
        return [*enrolments, *store.enter(*run, {one.id: one.own_name for one in seated})]
    if session.status == "broken":
        return [store.give_back(*run)]
    view = session.game.view(None)
    season = session.options.day[:7]
    month = (await calendar_of(database, session.guild_id)).month((session.ended_at or session.opened_at) / 1000)
    # A season that is over cannot change, and a run carried into the next would be one more than its days allow.
    periods = [ALL_TIME] if month > season else [ALL_TIME, season]
    scores = [store.settle(*run, one.id, view.score()) for one in finishers(session)]
    return [*scores, *(store.credit(*run, ranking_board(Gauntlet), one, cleared=view.cleared()) for one in periods)]
