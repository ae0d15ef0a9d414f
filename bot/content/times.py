"""Times of day and time zones, as people type them."""

import re
from datetime import datetime, time, timedelta

from bot.content.zones import load_zone, zone_of, zones_like
from bot.errors import InputError, quoted

__all__ = ["WEEKDAYS", "minute_of", "next_weekly", "zone_of", "zones_like"]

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


def next_weekly(weekday: int, minute: int, zone: str, after: float) -> int:
    """Give the next such moment. A time that the clocks skip comes that much later; one they repeat counts once."""
    local = load_zone(zone)
    today = datetime.fromtimestamp(after, local).date()
    day = today + timedelta((weekday - today.weekday()) % 7)
    while (moment := datetime.combine(day, time(*divmod(minute, 60)), local).timestamp()) <= after:
        day += timedelta(7)
    return int(moment)
