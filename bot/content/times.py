"""Times of day and time zones, as people type them."""

import re
from datetime import date, datetime, time, timedelta

from bot.content.zones import load_zone, zone_of, zones_like
from bot.errors import InputError, quoted

__all__ = ["WEEKDAYS", "minute_of", "moment_of", "next_weekly", "zone_of", "zones_like"]

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MOST_DAYS_AHEAD = 14
_DAY_AND_TIME = re.compile(r"([a-z]{3,}|[0-9]{4}-[0-9]{2}-[0-9]{2})[ ,]+(?:at )?(.+)")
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


def moment_of(typed: str, zone: str, now: float) -> int:
    """Read a time that is yet to come, with or without a day before it: 19:30, Friday 8 pm or 2030-01-31 19:30."""
    local, found = load_zone(zone), _DAY_AND_TIME.fullmatch(" ".join(typed.casefold().split()))
    today, when = datetime.fromtimestamp(now, local).date(), time(*divmod(minute_of(found[2] if found else typed), 60))
    days = _days_meant(found[1], today) if found else [today, today + timedelta(1)]
    if days[0] > today + timedelta(MOST_DAYS_AHEAD):
        raise InputError(f"{quoted(typed)} is more than {MOST_DAYS_AHEAD} days away. Choose an earlier time.")
    for day in days:
        if day >= today and (moment := datetime.combine(day, when, local).timestamp()) > now:
            return int(moment)
    raise InputError(f"{quoted(typed)} has passed. Choose a time that is yet to come.")


def _days_meant(word: str, today: date) -> list[date]:
    """List the days that a word may mean, the soonest first."""
    if word in ("today", "tonight", "tomorrow"):
        return [today + timedelta(word == "tomorrow")]
    for weekday, name in enumerate(WEEKDAYS):
        if name.casefold().startswith(word):
            soonest = today + timedelta((weekday - today.weekday()) % 7)
            return [soonest, soonest + timedelta(7)]
    try:
        return [date.fromisoformat(word)]
    except ValueError:
        raise InputError(f"{quoted(word)} is not a day. Write it like Friday, tomorrow or 2030-01-31.") from None


def next_weekly(weekday: int, minute: int, zone: str, after: float) -> int:
    """Give the next such moment. A time that the clocks skip comes that much later; one they repeat counts once."""
    local = load_zone(zone)
    today = datetime.fromtimestamp(after, local).date()
    day = today + timedelta((weekday - today.weekday()) % 7)
    while (moment := datetime.combine(day, time(*divmod(minute, 60)), local).timestamp()) <= after:
        day += timedelta(7)
    return int(moment)
