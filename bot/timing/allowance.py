"""A limit on how often each member, or each server, may do something in a minute."""

import math

WINDOW_SECONDS = 60


class Allowance:
    """The times of each id's latest uses, forgotten once they no longer count."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._uses: dict[int, tuple[float, ...]] = {}

    def wait(self, who: int, now: float) -> int:
        """Return the whole seconds until another use is allowed, or 0."""
        uses = self._uses.get(who, ())
        return max(0, math.ceil(uses[0] + WINDOW_SECONDS - now)) if len(uses) == self._most else 0

    def count(self, who: int, now: float) -> None:
        self._uses[who] = (*self._uses.pop(who, ()), now)[-self._most :]
        while self._uses[oldest := next(iter(self._uses))][-1] < now - WINDOW_SECONDS:
            del self._uses[oldest]

    def clock_jumped(self, seconds: float) -> None:
        self._uses = {who: tuple(at + seconds for at in uses) for who, uses in self._uses.items()}
