"""The race for levels: who leads it, and how the lead changes hands."""

from collections import Counter
from collections.abc import Sequence

FAR_BEHIND, WORTHWHILE_LEAD, SEESAW = 3, 4, 3


def leaders(levels: Sequence[int]) -> list[int]:
    """Return the seats at the highest level, or none while all are equal."""
    top = max(levels)
    return [seat for seat, level in enumerate(levels) if level == top > min(levels)]


class Race:
    """Follows everyone's level through a game. `ousted` is the last seat to have lost the lead."""

    def __init__(self, seats: int) -> None:
        self.levels = [1] * seats
        self.ousted = 0
        self._leader: int | None = None
        self._trailed: set[int] = set()
        self._swaps: Counter[frozenset[int]] = Counter()

    def move(self, seat: int, level: int) -> list[str]:
        """Note a seat's level. If it has just taken the lead, name the situations that this makes, rarest first."""
        self.levels[seat] = level
        top, bottom = max(self.levels), min(self.levels)
        if top - bottom >= FAR_BEHIND:
            self._trailed.update(one for one, own in enumerate(self.levels) if own == bottom)
        if leaders(self.levels) != [seat] or seat == self._leader:
            return []
        ousted, self._leader = self._leader, seat
        if ousted is None or level < WORTHWHILE_LEAD:
            return []
        self.ousted, pair = ousted, frozenset((seat, ousted))
        self._swaps[pair] += 1
        news = {"comeback": seat in self._trailed, "seesaw": self._swaps[pair] >= SEESAW, "takes_lead": True}
        self._trailed.discard(seat)
        return [situation for situation, holds in news.items() if holds]
