"""A server's days and months. A day is written as 2030-01-31, and a month, which is a season, as 2030-01."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfoNotFoundError

from bot.content.zones import load_zone


def day_after(day: str, days: int = 1) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def month_after(month: str, months: int = 1) -> str:
    year, nth = divmod(12 * int(month[:4]) + int(month[5:]) - 1 + months, 12)
    return f"{year:04}-{nth + 1:02}"


def month_name(month: str) -> str:
    return f"{date.fromisoformat(month + '-01'):%B %Y}"


class Calendar(NamedTuple):
    """The dates in a zone, which was chosen at `moved_at`, on the day `moved_on`. Times are in seconds.

    The date never goes back: after a move to the west, that day lasts until the new zone has caught up.
    """

    zone: str = "UTC"
    moved_at: int = 0
    moved_on: str = ""

    @property
    def rules(self) -> tzinfo | None:
        """Give the zone's rules, unless an upgrade has withdrawn it. UTC then stands in."""
        try:
            return UTC if self.zone == "UTC" else load_zone(self.zone)
        except ZoneInfoNotFoundError:
            return None

    def day(self, at: float) -> str:
        local = datetime.fromtimestamp(at, self.rules or UTC).date().isoformat()
        return max(local, self.moved_on) if at >= self.moved_at else local

    def month(self, at: float) -> str:
        return self.day(at)[:7]

    def day_ends(self, at: float) -> int:
        return self._start_of(day_after(self.day(at)))

    def month_ends(self, at: float) -> int:
        return self._start_of(month_after(self.month(at)) + "-01")

    def moved_to(self, zone: str, now: float) -> "Calendar":
        return self if zone == self.zone else Calendar(zone, int(now), self.day(now))

    def _start_of(self, day: str) -> int:
        return int(datetime.combine(date.fromisoformat(day), time(), self.rules or UTC).timestamp())
