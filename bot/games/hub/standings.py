"""Points, tie-breaks and places, from the results so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.games.hub.setup import Content, Options
from bot.games.hub.state import Match, Round, Standing, Status

WIN = 1
_TWELFTHS = 12  # An average of up to four opponents is a whole number of these, so ties are exact.


@dataclass(slots=True)
class _Tally:
    """An entrant's results. `faced` has each round's opponents, and `last` the last round's number and points."""

    points: int = 0
    wins: int = 0
    faced: list[list[int]] = field(default_factory=list)
    beaten: list[int] = field(default_factory=list)
    last: tuple[int, int] = (0, 0)


def points_at(content: Content, options: Options, match: Match, seat: int) -> int:
    """Give what an entrant scored at a table."""
    if not (place := match.place_of(seat)):
        return 0
    if options.in_pairs:
        return WIN if place == 1 else 0
    return next(row for row in content.place_points if len(row) >= len(match.seats))[place - 1]


def _tallies(content: Content, options: Options, rounds: Sequence[Round], entrants: int) -> list[_Tally]:
    tallies = [_Tally() for _ in range(entrants)]
    for number, one in enumerate(rounds, 1):
        for seat in one.byes:
            tally = tallies[seat]
            tally.points, tally.last = tally.points + WIN, (number, WIN)
            tally.faced.append([seat])  # As in chess, a bye counts as an opponent with one's own score.
        for match in one.matches:
            for seat in match.seats:
                tally, points, place = tallies[seat], points_at(content, options, match, seat), match.place_of(seat)
                tally.points, tally.wins, tally.last = (
                    tally.points + points,
                    tally.wins + (place == 1),
                    (number, points),
                )
                if match.decided:
                    tally.faced.append([other for other in match.seats if other != seat])
                    tally.beaten += [other for other in match.seats if place and not 0 < match.place_of(other) <= place]
    return tallies


def standings(
    content: Content, options: Options, rounds: Sequence[Round], statuses: Sequence[Status]
) -> tuple[Standing, ...]:
    """Rank the entrants, best first. Those who were removed come last, and the better seed takes any tie that is left.

    A Swiss ranks by points, opponents' points, wins, and then the points of those whom an entrant beat.
    A knockout ranks by who is still in, how far each got, and how they did at their last table.
    """
    tallies = _tallies(content, options, rounds, len(statuses))
    opponents = [
        sum(_TWELFTHS * sum(tallies[other].points for other in others) // len(others) for others in tally.faced)
        for tally in tallies
    ]

    def merit(seat: int) -> tuple[int, ...]:
        tally, counts = tallies[seat], statuses[seat] != "removed"
        if options.knockout:
            return counts, statuses[seat] == "in", *tally.last, tally.wins, -seat
        beaten = sum(tallies[other].points for other in tally.beaten)
        return counts, tally.points, opponents[seat], tally.wins, beaten, -seat

    return tuple(
        Standing(seat, place, tallies[seat].points, opponents[seat] / _TWELFTHS, tallies[seat].wins, statuses[seat])
        for place, seat in enumerate(sorted(range(len(statuses)), key=merit, reverse=True), 1)
    )
