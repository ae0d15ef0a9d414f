"""Times of day and time zones, as people type them."""

import re
from datetime import datetime, time, timedelta
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.errors import InputError, quoted

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_TIME = re.compile(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))?h?(?:([ap])\.?m\.?)?")


def minute_of(typed: str) -> int:
    """Read a time of day, as minutes from midnight."""
    if found := _TIME.fullmatch("".join(typed.casefold().split())):
        hour, minute = int(found[1]), int(found[2] or 0)
        if found[3] and 1 <= hour <= 12:
            return 60 * (hour % 12 + 12 * (found[3] == "p")) + minute
        if not found[3] and hour < 24:
            return 60 * hour + minute
    raise InputError(f"{quoted(typed)} is not a time of day. Write it like 19:30 or 7:30 pm.")


@cache
def zones() -> list[str]:
    """List the zones named after places. Those like EST or Etc/GMT+1 ignore summer time, or reverse their sign."""
    return ["UTC", *sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))]


def _folded(name: str) -> str:
    return "_".join(name.casefold().split())


def zones_like(typed: str) -> list[str]:
    return [name for name in zones() if _folded(typed) in name.casefold()]


def zone_of(typed: str) -> str:
    """Find a zone by its name, or by its city if only one has it."""
    wanted = _folded(typed)
    found = [name for name in zones() if f"/{name.casefold()}".endswith(f"/{wanted}")]
    if len(found) == 1:
        return found[0]
    near = found or get_close_matches(typed[:60].title(), zones(), 1, 0.7) or ["Europe/Paris"]
    raise InputError(f"{quoted(typed)} does not name one time zone. Choose a suggestion, such as {near[0]}.")


def next_weekly(weekday: int, minute: int, zone: str, after: float) -> int:
    """Give the next such moment. A time that the clocks skip comes that much later; one they repeat counts once."""
    local = ZoneInfo(zone)
    today = datetime.fromtimestamp(after, local).date()
    day = today + timedelta((weekday - today.weekday()) % 7)
    while (moment := datetime.combine(day, time(*divmod(minute, 60)), local).timestamp()) <= after:
        day += timedelta(7)
    return int(moment)
