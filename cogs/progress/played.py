"""Which games count towards progress, and for whom."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games.game import AnyGame, Event
from bot.games.registry import RULESETS
from bot.sessions.notes import SeatTaken
from bot.sessions.session import Session
from cogs.league.hook import quit_order


class Played(NamedTuple):
    """One member's part in a finished game.

    `log` has the events since they took the seat, and `company` says that another member played to the end too.
    """

    session: Session
    game: AnyGame
    seat: int
    log: Sequence[Event]
    won: bool
    company: bool


def parts_played(session: Session) -> dict[int, Played]:
    """Return the part of each member for whom a game counts, by their number at the table.

    A member with several seats plays the first. Nobody earns from a game that was rigged, resigned or only watched,
    nor from one that they left, that a bot finished for them, or whose first half they missed.
    """
    game = session.game
    if game is None or session.status != "finished" or not game.standard() or game.resigned is not None:
        return {}
    if session.mode.seating.watched or not RULESETS[session.mode].listed:
        return {}
    arrivals = {event.member: nth for nth, event in enumerate(session.log) if isinstance(event, SeatTaken)}
    too_late = [member for member, arrival in arrivals.items() if arrival > len(session.log) / 2]
    absent = {*quit_order(session), *session.attendance.kicked, *session.attendance.unrated, *too_late}
    seats: dict[int, int] = {}
    for seat, holder in enumerate(session.attendance.seats):
        if holder.member is not None and holder.member in session.members and holder.member not in absent:
            seats.setdefault(holder.member, seat)
    winners = game.verdict().winners
    return {
        member: Played(session, game, seat, session.log[arrivals.get(member, 0) :], seat in winners, len(seats) > 1)
        for member, seat in seats.items()
    }
