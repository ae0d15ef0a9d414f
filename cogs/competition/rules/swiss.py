"""Swiss pairing: like scores meet, and nobody meets an opponent twice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from cogs.competition.rules.lookahead import Pair, rounds_from
from cogs.competition.rules.state import Round, round_of

_BYE = -1
# Each cost outweighs all that those after it can add up to in a round.
_UNFAIR_BYE, _SCORE_GAP = 10**10, 10**5
# What counts against giving someone the bye. Each outweighs all those after it.
_WAS_ABSENT, _HAD_A_BYE, _WON_UNPLAYED, _HAS_NOT_PLAYED = 100, 4, 2, 1


def pair(points: Mapping[int, int], earlier: Sequence[Round], to_come: int, version: int) -> Round | None:
    """Pair the entrants whose points are given, or return None if that would take a rematch.

    A pairing is preferred after which the rounds that are `to_come` need no rematch and no second bye.
    """
    ranked = sorted(points, key=lambda seat: (-points[seat], seat))
    costs = _costs(ranked, points, earlier, version)
    size = len(ranked) + len(ranked) % 2
    if (pairs := _cheapest(costs, size)) is None:
        return None
    # While everyone has half of the field still to meet, another round is certain (Dirac's theorem).
    if to_come and len(earlier) + 1 + to_come > size // 2:
        pairs = _farsighted(pairs, costs, to_come)
    tables = sorted((one for one in pairs if _BYE not in one), key=lambda one: ranked.index(one[0]))
    return round_of(tables, [seat for seat, other in pairs if other == _BYE])


def _costs(ranked: Sequence[int], points: Mapping[int, int], earlier: Sequence[Round], version: int) -> dict[Pair, int]:
    """Price every pair that has not met, and in an odd field each entrant's bye.

    Among equal scores the upper half meets the lower half in order, which keeps the top seeds apart until late.
    """
    met = {frozenset(match.seats) for one in earlier for match in one.matches}
    level = Counter(points.values())
    costs = {}
    for (high, first), (low, second) in combinations(enumerate(ranked), 2):
        if frozenset((first, second)) not in met:
            gap = points[first] - points[second]
            ideal = 1 if gap else level[points[first]] // 2
            costs[first, second] = _SCORE_GAP * gap**2 + abs(low - high - ideal)
    if len(ranked) % 2:
        for from_last, seat in enumerate(reversed(ranked)):
            gap = points[seat] - points[ranked[-1]] + 1
            unfairness = _bye_unfairness(seat, earlier, version)
            costs[seat, _BYE] = _UNFAIR_BYE * unfairness + _SCORE_GAP * gap**2 + len(ranked) * from_last
    return costs


def _bye_unfairness(seat: int, earlier: Sequence[Round], version: int) -> int:
    """Return 0 for an entrant who is there, has played and has had no unplayed point, and more for any other."""
    byes = _HAD_A_BYE * sum(seat in one.byes for one in earlier)
    if version == 1:
        return byes
    own = [match for one in earlier if (match := one.match_of(seat))]
    return (
        _WAS_ABSENT * any(seat in match.absent for match in own[-1:])
        + byes
        + _WON_UNPLAYED * any(match.winner == seat and match.how != "played" for match in own)
        + _HAS_NOT_PLAYED * (not any(match.how == "played" and match.place_of(seat) for match in own))
    )


def _cheapest(costs: Mapping[Pair, int], size: int) -> list[Pair] | None:
    """Return the cheapest pairs that take in the whole field, if any do."""
    import networkx  # It is large, and most processes never pair a Swiss.

    graph: networkx.Graph[int] = networkx.Graph()
    ceiling = max(costs.values(), default=0) + 1
    graph.add_weighted_edges_from((*one, ceiling - cost) for one, cost in costs.items())
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return [one for one in costs if one in matching or one[::-1] in matching] if 2 * len(matching) == size else None


def _farsighted(best: list[Pair], costs: Mapping[Pair, int], to_come: int) -> list[Pair]:
    """Return the pairs that the most rounds can follow: the best, the best without one of them, or else any."""
    field = {seat for one in best for seat in one}
    fairest = min((cost for (_, other), cost in costs.items() if other == _BYE), default=0) // _UNFAIR_BYE
    fair = {one: cost for one, cost in costs.items() if cost // _UNFAIR_BYE <= fairest}

    def without(pairs: Sequence[Pair]) -> dict[Pair, int]:
        return {one: cost for one, cost in fair.items() if one not in pairs}

    for later in range(to_come, 0, -1):
        if rounds_from(without(best), field, later):
            return best
        if schedule := rounds_from(fair, field, later + 1):
            near = filter(None, (_cheapest(without([spared]), len(field)) for spared in best))
            choices = [*(pairs for pairs in near if rounds_from(without(pairs), field, later)), *schedule]
            return min(choices, key=lambda pairs: sum(costs[one] for one in pairs))
    return best
