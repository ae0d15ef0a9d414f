"""What an ended table comes to, for the competition that it belongs to."""

from math import inf
from typing import NamedTuple

from bot.sessions.league import quit_order
from bot.sessions.session import Session


class Result(NamedTuple):
    """A table's result, by the hub's seats. It is not `played` if it was a walkover.

    `places` count from 1 among members alone, and may be shared. The `absent` never took their seats, and have none.
    """

    places: dict[int, int]
    absent: tuple[int, ...]
    played: bool


def result_of(session: Session) -> Result | None:
    """Give an ended table's result, or None if it decided nothing. As in the league, to quit is to lose."""
    fixture = session.fixture
    assert fixture is not None
    seats = {seat.member: nth for nth, seat in enumerate(session.attendance.seats) if seat.member is not None}
    absent = tuple(entrant for member, entrant in enumerate(fixture.entrants, 1) if member not in seats)
    if session.game is None:
        walkover = Result({fixture.entrant(member): 1 for member in seats}, absent, played=False)
        return walkover if session.status == "abandoned" else None
    quits = quit_order(session)
    if session.status == "finished":
        places = session.game.outcome().places
    elif session.status == "stopped" and len(seats.keys() - quits.keys()) == 1:
        places = [1] * len(session.picks)
    else:
        return None
    ranks = {fixture.entrant(member): (-quits.get(member, inf), places[seat]) for member, seat in seats.items()}
    ahead = {entrant: sum(other < rank for other in ranks.values()) for entrant, rank in ranks.items()}
    return Result({entrant: 1 + count for entrant, count in ahead.items()}, absent, played=True)
