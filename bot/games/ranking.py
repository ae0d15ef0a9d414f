"""The one rule for ties: equals share a place, and the next place is skipped for each, as in 1, 1, 3."""

from collections.abc import Hashable, Iterable


def shared_places(scores: Iterable[Hashable]) -> list[int]:
    """Return the place of each score. The scores must be sorted, best first."""
    firsts: dict[Hashable, int] = {}
    return [firsts.setdefault(score, position) for position, score in enumerate(scores, 1)]
