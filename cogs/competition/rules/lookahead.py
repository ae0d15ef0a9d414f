"""Looks for whole rounds that a Swiss could still play, so that one pairing does not spoil those to come."""

from collections.abc import Iterable, Iterator
from itertools import count

Pair = tuple[int, int]
_MOST_STEPS = 5_000


def rounds_from(pairs: Iterable[Pair], field: Iterable[int], wanted: int) -> list[list[Pair]] | None:
    """Return that many rounds that each pair the whole field, with no pair used twice.

    The problem is NP-hard, so None means only that a bounded search found none.
    """
    unmet: dict[int, set[int]] = {one: set() for one in field}
    named: dict[Pair, Pair] = {}
    for first, second in pairs:
        unmet[first].add(second)
        unmet[second].add(first)
        named[first, second] = named[second, first] = first, second
    if any(len(others) < wanted for others in unmet.values()):
        return None
    steps = count()

    def pairings(free: frozenset[int]) -> Iterator[list[Pair]]:
        """Yield each way to pair these. Its pairs count as met until the next is asked for."""
        if not free:
            yield []
            return
        one = min(free, key=lambda seat: (len(unmet[seat] & free), seat))
        for other in sorted(unmet[one] & free):
            if next(steps) > _MOST_STEPS:
                return
            unmet[one].remove(other)
            unmet[other].remove(one)
            yield from ([named[one, other], *rest] for rest in pairings(free - {one, other}))
            unmet[one].add(other)
            unmet[other].add(one)

    def rounds(left: int) -> list[list[Pair]] | None:
        if not left:
            return []
        for pairing in pairings(frozenset(unmet)):
            if (later := rounds(left - 1)) is not None:
                return [pairing, *later]
        return None

    return rounds(wanted)
