"""Points, tie-breaks and places, from the results so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from cogs.competition.rules.setup import Content, Options
from cogs.competition.rules.state import Match, Round, Standing, Status

WIN = 1
_TWELFTHS = 12  # An average of up to four opponents is a whole number of these, so ties are exact.


@dataclass(slots=True)
class _Tally:
    """An entrant's results.

    `faced` has each round's opponents, `last` the last round's number and points, and `table` their latest match.
    `came` counts the tables that they came to, and `won_by_play` their wins other than walkovers and rulings.
    """

    points: int = 0
    wins: int = 0
    byes: int = 0
    came: int = 0
    won_by_play: int = 0
    faced: list[list[int]] = field(default_factory=list)
    beaten: list[int] = field(default_factory=list)
    last: tuple[int, int] = (0, 0)
    table: Match | None = None


def points_at(content: Content, options: Options, match: Match, seat: int) -> int:
    """Return what an entrant scored at a table."""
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
            tally.points += WIN
            tally.byes += 1
            tally.last = number, WIN
            if content.version == 1:
                tally.faced.append([seat])  # A bye counted as an opponent with one's own score.
        for match in one.matches:
            for seat in match.seats:
                tally, points, place = tallies[seat], points_at(content, options, match, seat), match.place_of(seat)
                tally.points += points
                tally.wins += place == 1
                tally.won_by_play += place == 1 and match.how == "played"
                tally.came += seat not in match.absent or match.wins_of(seat) > 0
                tally.last = number, points
                tally.table = match
                if match.decided:
                    tally.faced.append([other for other in match.seats if other != seat])
                    tally.beaten += [other for other in match.seats if place and not 0 < match.place_of(other) <= place]
    return tallies


def standings(
    content: Content, options: Options, rounds: Sequence[Round], statuses: Sequence[Status]
) -> tuple[Standing, ...]:
    """Rank the entrants, best first. Those who were removed come last, and the better seed takes any tie that is left.

    A Swiss ranks by points, fewer byes, fewer missed rounds, opponents' points, wins, and the points of those beaten.
    A knockout ranks by who is still in, who came at all, how far each got, and how they played.
    """
    tallies = _tallies(content, options, rounds, len(statuses))

    def unplaced(seat: int) -> Standing:
        tally = tallies[seat]
        twelfths = sum(_TWELFTHS * sum(tallies[one].points for one in others) // len(others) for others in tally.faced)
        line = Standing(seat, 0, tally.points, twelfths / _TWELFTHS, tally.wins, statuses[seat])
        if content.version == 1:
            return line
        missed = len(rounds) - tally.byes - tally.came
        return replace(line, byes=tally.byes, missed=missed, no_show=tally.table is not None and not tally.came)

    def merit(line: Standing) -> tuple[int | float, ...]:
        tally, counts = tallies[line.seat], line.status != "removed"
        if options.knockout:
            play = (tally.wins,) if content.version == 1 else _knockout_play(tallies, line.seat)
            return counts, line.status == "in", not line.no_show, *tally.last, *play, -line.seat
        beaten = sum(tallies[other].points for other in tally.beaten)
        return counts, line.points, -line.byes, -line.missed, line.opponents, line.wins, beaten, -line.seat

    ranked = sorted(map(unplaced, range(len(statuses))), key=merit, reverse=True)
    return tuple(replace(line, place=place) for place, line in enumerate(ranked, 1))


def _knockout_play(tallies: Sequence[_Tally], seat: int) -> tuple[int, ...]:
    """Return what separates entrants who got equally far.

    In order: coming to their last table, staying at it, games won there, matches won by play, and how far the
    winner of that table went.
    """
    tally = tallies[seat]
    if (table := tally.table) is None:
        return 1, 1, 0, 0, 0, 0
    winners_run = (0, 0) if table.winner is None else tallies[table.winner].last
    return seat not in table.absent, seat in table.due, table.wins_of(seat), tally.won_by_play, *winners_run
