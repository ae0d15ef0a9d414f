"""What an ended table comes to, for the competition that it belongs to."""

from math import inf

from bot.games.hub.state import Result
from bot.sessions.league import quit_order
from bot.sessions.session import Session


def result_of(session: Session) -> Result | None:
    """Give an ended table's result by the hub's seats, or None if it decided nothing.

    Whoever left the game to a bot has no place. If every member did, the one who outlasted the others wins.
    """
    fixture = session.fixture
    assert fixture is not None
    seats = {seat.member: nth for nth, seat in enumerate(session.attendance.seats) if seat.member is not None}
    absent = tuple(entrant for member, entrant in enumerate(fixture.entrants, 1) if member not in seats)
    if session.game is None:
        walkover = Result(tuple(map(fixture.entrant, seats)), absent, played=False)
        return walkover if session.status == "abandoned" else None
    quits = quit_order(session)
    if session.status == "finished":
        places = session.game.outcome().places
    elif session.status == "stopped" and len(seats.keys() - quits.keys()) == 1:
        places = [1] * len(session.picks)
    else:
        return None
    ranked = sorted(seats, key=lambda member: (-quits.get(member, inf), places[seats[member]]))
    placed = [member for member in ranked if member not in quits]
    if not placed and len(ranked) > 1:
        placed = ranked[:1]
    return Result(tuple(map(fixture.entrant, placed)), absent)
