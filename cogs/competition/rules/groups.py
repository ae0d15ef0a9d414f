"""Seating a field at tables of three to five, with new table-mates each round."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations

from bot.games.dice import Dice
from cogs.competition.rules.schedule import table_count
from cogs.competition.rules.state import Round, round_of

_ATTEMPTS = 30
Meetings = Counter[tuple[int, ...]]


def snake(ranked: Sequence[int], count: int) -> list[list[int]]:
    """Deal entrants out to so many tables, there and back, so that the tables are of like strength."""
    tables: list[list[int]] = [[] for _ in range(count)]
    for nth, seat in enumerate(ranked):
        lap, table = divmod(nth, count)
        tables[-1 - table if lap % 2 else table].append(seat)
    return tables


def seat_apart(ranked: Sequence[int], earlier: Sequence[Round], dice: Dice) -> Round:
    """Seat entrants, given best first, with as few former table-mates as a search finds.

    The first round spreads the seeds. Later ones start from tables of like scores, and from shuffles if those fail.
    """
    count = table_count(len(ranked))
    if not earlier:
        return round_of(snake(ranked, count))
    met: Meetings = Counter(pair for one in earlier for match in one.matches for pair in permutations(match.seats, 2))
    found = []
    for attempt in range(_ATTEMPTS):
        order = dice.shuffled(ranked) if attempt else ranked
        tables = [list(order[len(order) * nth // count : len(order) * (nth + 1) // count]) for nth in range(count)]
        while _swap(tables, met):
            pass
        repeats = sum(met[pair] for table in tables for pair in combinations(table, 2))
        found.append((repeats, attempt, tables))
        if not repeats:
            break
    seated = [sorted(table, key=ranked.index) for table in min(found)[-1]]
    return round_of(sorted(seated, key=lambda table: ranked.index(table[0])))


def _swap(tables: list[list[int]], met: Meetings) -> bool:
    """Swap entrants wherever that parts more former table-mates than it joins, nearest tables first. Say if any did."""

    def known(seat: int, table: list[int], leaving: int) -> int:
        return sum(met.get((seat, other), 0) for other in table if other != leaving)

    swapped = False
    for distance in range(1, len(tables)):
        for upper, lower in zip(tables, tables[distance:], strict=False):
            for high in reversed(range(len(upper))):
                for low in range(len(lower)):
                    down, up = upper[high], lower[low]
                    before = known(down, upper, down) + known(up, lower, up)
                    if before and known(down, lower, up) + known(up, upper, down) < before:
                        upper[high], lower[low], swapped = up, down, True
    return swapped
