"""What an ended table comes to, for the competition that it belongs to."""

from bot.sessions.session import Session
from cogs.competition.rules.state import Result


def result_of(session: Session) -> Result | None:
    """Return an ended table's result by the hub's seats, or None if it decided nothing.

    Whoever forfeited has no place, and a game that is resigned before its first turn is a walkover.
    """
    fixture = session.fixture
    assert fixture is not None
    seats = {seat.member: nth for nth, seat in enumerate(session.attendance.seats) if seat.member is not None}
    absent = tuple(entrant for member, entrant in enumerate(fixture.entrants, 1) if member not in seats)
    if session.game is None:
        walkover = Result(tuple(map(fixture.entrant, seats)), absent, played=False)
        return walkover if session.status == "abandoned" else None
    if session.status != "finished":
        return None
    places = session.game.verdict().places
    placed = [member for member, seat in seats.items() if seat not in session.game.forfeited]
    order = tuple(map(fixture.entrant, sorted(placed, key=lambda member: places[seats[member]])))
    return Result(order, absent, played=session.number > 1)
