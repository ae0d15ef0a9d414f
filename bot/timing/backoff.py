"""How long to wait before trying something again."""

from typing import NamedTuple

_MOST_DOUBLINGS = 32


class Backoff(NamedTuple):
    """A wait in seconds that starts at `first`, and doubles with each failure in a row up to `longest`."""

    first: float
    longest: float

    def after(self, failures: int, at_least: float = 0) -> float:
        """Return the wait after this many failures, from 1. `at_least` is any wait that Discord has asked for."""
        return max(min(self.first * 2.0 ** min(failures - 1, _MOST_DOUBLINGS), self.longest), at_least)
