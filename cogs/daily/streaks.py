"""Runs of days in a row."""

from collections.abc import Sequence
from typing import NamedTuple

from cogs.league.calendar import day_after


class Streak(NamedTuple):
    """The days in a row up to now, and the most that there have ever been."""

    days: int = 0
    longest: int = 0


def streak_of(days: Sequence[str], today: str) -> Streak:
    """Measure days that come in order. A streak that reached yesterday is alive, since today is not over."""
    length, longest, due = 0, 0, ""
    for day in days:
        length = length + 1 if day == due else 1
        longest, due = max(longest, length), day_after(day)
    return Streak(length if due >= today else 0, longest)
