"""Days and moments, as people type them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from bot.content import clock
from bot.content.zones import load_zone
from bot.errors import InputError, quoted
from bot.language import later

WEEKDAYS = (
    later("Monday"),
    later("Tuesday"),
    later("Wednesday"),
    later("Thursday"),
    later("Friday"),
    later("Saturday"),
    later("Sunday"),
)
MOST_DAYS_AHEAD = 14
_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "tmrw": 1, "tmr": 1, "day after tomorrow": 2}
_FILLERS = {"at", "@", "on", "this", "coming", "the", "of", "-"}
_DISCORD_TIME = re.compile(r"<t:([0-9]{1,12})(?::[a-z])?>")
_DELAY = re.compile(
    r"in (?:(?P<days>[0-9]{1,4}) ?d(?:ays?)? ?)?(?:(?P<hours>[0-9]{1,4}(?:\.[0-9]+)?) ?h(?:(?:ou)?rs?)? ?)?"
    r"(?:(?:and )?(?P<minutes>[0-9]{1,5}) ?(?:m|mins?|minutes?|(?<=h[0-9]{2})))?"
)
_ISO_DATE = re.compile(r"\A([0-9]{4}-[0-9]{2}-[0-9]{2})[t ]")
# A month's name, an ordinal or 31/1: a number alone is no date, and nor is a range of hours such as 8-10.
_DATE = re.compile(r"(?=.*[0-9])(?:[a-z0-9 .-]*[a-z][a-z0-9 .-]*|[0-9]+[/.][0-9./ ]+|[0-9]+-[0-9]+-[0-9]+)")


def moment_of(typed: str, zone: str, now: float) -> int:
    """Read a moment that is yet to come, such as 19:30, tonight 9:15, next Friday 8 pm or in 2 hours."""
    local = load_zone(zone)
    today = datetime.fromtimestamp(now, local).date()
    limit = datetime.combine(today + timedelta(MOST_DAYS_AHEAD + 1), time(), local).timestamp()
    moments = _moments(typed, datetime.fromtimestamp(now, local))
    coming = [moment for moment in moments if now < moment < limit]
    if len(coming) > 1:
        meant = datetime.fromtimestamp(coming[0], local)
        raise clock.morning_or_evening(60 * meant.hour + meant.minute)
    if coming:
        return int(coming[0])
    if max(moments) <= now:
        raise InputError("{typed} has passed. Choose a time that is yet to come.", typed=quoted(typed))
    raise InputError(
        "{typed} is not in the next {most} days. Choose a time that is.", typed=quoted(typed), most=MOST_DAYS_AHEAD
    )


def length_of(typed: str) -> int:
    """Read a length of time, such as 2 days, 36h or a week, as seconds."""
    text = re.sub(r"\Aan? ", "1 ", clock.plain(typed))
    text = re.sub(r"\A([0-9]{1,3}) ?w(?:eeks?)?\b", lambda weeks: f"{7 * int(weeks[1])} days", text)
    if not text or not (delay := _DELAY.fullmatch(f"in {text}")):
        # Translators: only English is read, so leave the examples as they are.
        raise InputError(
            "I cannot read {typed} as a length of time. Write it like 2 days or 12 hours.", typed=quoted(typed)
        )
    return round(_seconds(delay))


def _seconds(delay: re.Match[str]) -> float:
    return timedelta(**{unit: float(number) for unit, number in delay.groupdict("0").items()}).total_seconds()


def _moments(typed: str, now: datetime) -> list[float]:
    """Return a moment for each reading of the time of day: the first that is yet to come, if any is."""
    text = re.sub(r"\Ain an? ", "in 1 ", clock.plain(typed).replace("half an hour", "30 min"))
    if stamp := _DISCORD_TIME.fullmatch(text):
        return [int(stamp[1])]
    if delay := _DELAY.fullmatch(text):
        return [now.timestamp() + _seconds(delay)]
    text = re.sub(r"\btoni(?:ght|te)\b", "today night", _ISO_DATE.sub(r"\1 ", text))
    part = found[1] if (found := clock.PART_OF_DAY.search(text)) else ""
    words = [word for word in clock.PART_OF_DAY.sub("", text).split() if word not in _FILLERS]
    for day_words, time_words in _splits(words):
        minutes = clock.readings(" ".join(time_words), part)
        only_a_year = day_words[1:] and time_words in ([str(now.year)], [str(now.year + 1)])
        if minutes and not only_a_year and (days := _days_meant(day_words, now.date())):
            if part == "night" and now.date() in days:  # Just after midnight, tonight is still yesterday's night.
                days = [now.date() - timedelta(1), *days]
            if _ISO_DATE.match(text) and re.fullmatch(r"[0-9]{2}:[0-9:]+", time_words[0]):
                minutes = minutes[:1]  # The standard's own form has the 24-hour clock.
            return [_first_to_come(days, minute, now) for minute in minutes]
    # Translators: only English is read, so leave the examples as they are.
    raise InputError(
        "I cannot read {typed} as a time, or as a day and a time. "
        "Write it like 19:30, Friday 8 pm, 31 Jan 7:30 pm or in 2 hours, and put the time zone under zone.",
        typed=quoted(typed),
    )


def _splits(words: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Yield each way to divide words into a day and a time, with the time last and then with it first."""
    for length in range(1, len(words) + 1):
        yield words[:-length], words[-length:]
    for length in range(len(words) - 1, 0, -1):
        # In "8 tomorrow" the number is a time, but in "20 May 31" it is not.
        if not "".join(words[:length]).isdigit() or "".join(words[length:]).isalpha():
            yield words[length:], words[:length]


def _first_to_come(days: list[date], minute: int, now: datetime) -> float:
    moments = [(datetime.combine(day, time(), now.tzinfo) + timedelta(minutes=minute)).timestamp() for day in days]
    return next((moment for moment in moments if moment > now.timestamp()), moments[-1])


def _days_meant(words: list[str], today: date) -> list[date]:
    """List the days that some words may mean, the soonest first. The list is empty if they are no day."""
    if not words:
        return [today, today + timedelta(1)]
    if (text := " ".join(words)) in _DAYS_AHEAD:
        return [today + timedelta(_DAYS_AHEAD[text])]
    if (weekday := _weekday(text.removeprefix("next "))) is not None:
        first = today + timedelta(1) if words[0] == "next" else today
        soonest = first + timedelta((weekday - first.weekday()) % 7)
        return [soonest, soonest + timedelta(7)]
    if (weekday := _weekday(words[0])) is not None:
        return [day for day in _dates(" ".join(words[1:]), today) if day.weekday() == weekday]
    return _dates(text, today)


def _weekday(word: str) -> int | None:
    start = word.rstrip(".").replace("weds", "wed")
    return next((nth for nth, name in enumerate(WEEKDAYS) if len(start) > 2 and name.lower().startswith(start)), None)


def _dates(text: str, today: date) -> list[date]:
    """List the readings of a date. No two are within `MOST_DAYS_AHEAD` days, so at most one can be chosen."""
    from dateutil import parser

    dates = set()
    # A month or a year that is left out is today's, or the one that has begun by the last day that can be chosen.
    for default in (today, today + timedelta(MOST_DAYS_AHEAD)) if _DATE.fullmatch(text) else ():
        for day_first in (False,) if re.match(r"[0-9]{4}", text) else (False, True):
            with suppress(ValueError, OverflowError):
                first, second = (
                    parser.parse(
                        text.rstrip(".").replace(".", "/"),
                        default=datetime.combine(default.replace(day=day), time()),
                        dayfirst=day_first,
                        ignoretz=True,
                    )
                    for day in (1, 2)
                )
                # The two differ if the text names no day of the month. A time in it would be a second one.
                if first == second and first.time() == time():
                    dates.add(min(first.date(), date.max - timedelta(2)))  # The hours after it must not overflow.
    return sorted(dates)


def next_weekly(weekday: int, minute: int, zone: str, after: float) -> int:
    """Give the next such moment. A time that the clocks skip comes that much later; one they repeat counts once."""
    local = load_zone(zone)
    today = datetime.fromtimestamp(after, local).date()
    day = today + timedelta((weekday - today.weekday()) % 7)
    while (moment := datetime.combine(day, time(*divmod(minute, 60)), local).timestamp()) <= after:
        day += timedelta(7)
    return int(moment)
