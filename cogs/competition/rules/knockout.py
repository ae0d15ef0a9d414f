"""Knockouts: a seeded bracket for pairs, and heats that lead to a final for larger tables."""

from collections.abc import Collection, Sequence

from cogs.competition.rules.groups import snake
from cogs.competition.rules.schedule import LARGEST_TABLE, bracket_rounds, heat_count
from cogs.competition.rules.state import Match, Round, round_of


def bracket_order(entrants: int) -> list[int]:
    """List the seats down a bracket, in which the best seeds meet last. A seat past the field is an empty place."""
    order = [0]
    for _ in range(bracket_rounds(entrants)):
        order = [seat for better in order for seat in (better, 2 * len(order) - 1 - better)]
    return order


def pair(entrants: int, left: Collection[int], number: int) -> Round:
    """Pair those who are left for a round. Whoever has nobody in the other half of their branch gets a bye."""
    order, span = bracket_order(entrants), 2**number
    branches = [[seat for seat in order[top : top + span] if seat in left] for top in range(0, len(order), span)]
    return round_of([one for one in branches if len(one) == 2], [one[0] for one in branches if len(one) == 1])


def heats(ranked: Sequence[int]) -> Round:
    return round_of(snake(ranked, heat_count(len(ranked))))


def beaten(in_play: Round, still_in: Collection[int], *, in_pairs: bool) -> set[int]:
    """Return who is out already while other tables of the round play on. A heat's runner-up may yet go through."""
    decided = [match for match in in_play.matches if match.decided]
    hopeful = {match.winner for match in decided}
    if not in_pairs:
        hopeful |= {_runner_up(match, still_in) for match in decided}
    return {seat for match in decided for seat in match.seats if seat in still_in and seat not in hopeful}


def _runner_up(match: Match, still_in: Collection[int]) -> int | None:
    return next((seat for seat in match.order if seat in still_in and seat != match.winner), None)


def qualifiers(played: Round, ranked: Sequence[int], *, in_pairs: bool) -> set[int]:
    """Return who goes on from a round, among those who are still in, given best first.

    Winners do. After heats, so do the best runners-up for whom the final has seats.
    """
    through = {seat for seat in ranked if seat in played.byes or seat in (match.winner for match in played.matches)}
    if in_pairs or len(played.matches) == 1:
        return through
    best_losers = {_runner_up(match, ranked) for match in played.matches}
    runners_up = [seat for seat in ranked if seat in best_losers]
    return through.union(runners_up[: max(LARGEST_TABLE - len(through), 0)])
