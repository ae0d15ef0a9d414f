"""A server's days and months. A day is written as 2030-01-31, and a month, which is a season, as 2030-01."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfoNotFoundError

from bot.content.zones import load_zone
from bot.errors import InputError, quoted
from bot.language import ENGLISH, babel_locale, language

_MONTHS = [f"{date(2000, month, 1):%B}".casefold() for month in range(1, 13)]
_IN_FIGURES = re.compile(r"(2[0-9]{3})[-/ ](0?[1-9]|1[0-2])")
_IN_WORDS = re.compile(r"([^\W\d_]{3,})\.?(?: de)?[ ,]*(2[0-9]{3})?")


def day_after(day: str, days: int = 1) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def month_after(month: str, months: int = 1) -> str:
    year, nth = divmod(12 * int(month[:4]) + int(month[5:]) - 1 + months, 12)
    return f"{year:04}-{nth + 1:02}"


def month_name(month: str) -> str:
    first = date.fromisoformat(month + "-01")
    if language() == ENGLISH:
        return f"{first:%B %Y}"
    from babel.dates import format_skeleton

    return format_skeleton("yMMMM", first, locale=babel_locale())


def _month_names() -> list[tuple[int, str]]:
    """List the months' numbers and names, in English, and then in the language being spoken."""
    names = [*enumerate(_MONTHS, 1)]
    if language() != ENGLISH:
        from babel.dates import get_month_names

        local = get_month_names("wide", "stand-alone", babel_locale())
        names += [(nth, name.casefold()) for nth, name in local.items()]
    return names


def month_meant(typed: str, present: str) -> str:
    """Read a month that has begun: 2030-01, January 2030, or Jan for the latest January."""
    text, month = typed.strip().casefold(), ""
    if found := _IN_FIGURES.fullmatch(text):
        month = f"{found[1]}-{int(found[2]):02}"
    elif found := _IN_WORDS.fullmatch(text):
        for nth, name in _month_names():
            if name.startswith(found[1]):
                month = f"{found[2] or int(present[:4]) - (nth > int(present[5:]))}-{nth:02}"
    if not month:  # Some languages write a month in a way that neither pattern takes.
        recent = (month_after(present, -back) for back in range(240))
        month = next((one for one in recent if month_name(one).casefold() == text), "")
    if not month:
        raise InputError(
            "{typed} is not a month. Write it like {words} or {figures}.",
            typed=quoted(typed),
            words=month_name(present),
            figures=present,
        )
    if month > present:
        raise InputError(
            "{month} has not begun. The season now is {present}.", month=month_name(month), present=month_name(present)
        )
    return month


class Calendar(NamedTuple):
    """The dates in a zone. Times are in seconds.

    From `moved_at` on, no date is before `moved_on`: after a move west, that day lasts until the zone has caught up.
    """

    zone: str = "UTC"
    moved_at: int = 0
    moved_on: str = ""

    @property
    def rules(self) -> tzinfo | None:
        """Return the zone's rules, unless an upgrade has withdrawn it. UTC then stands in."""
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
        return self.end_of(self.day(at))

    def end_of(self, day: str) -> int:
        return self._start_of(day_after(day))

    def month_ends(self, at: float) -> int:
        return self._start_of(month_after(self.month(at)) + "-01")

    def _start_of(self, day: str) -> int:
        return int(datetime.combine(date.fromisoformat(day), time(), self.rules or UTC).timestamp())
