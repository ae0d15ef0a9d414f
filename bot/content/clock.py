"""Times of day, as people type them."""

import re
import unicodedata

from bot.errors import InputError, quoted

NOON, MIDNIGHT = 12 * 60, 24 * 60
PART_OF_DAY = re.compile(r"\b(?:in the |at )?(morning|afternoon|evening|night)\b")
_NAMED = {"noon": NOON, "midday": NOON, "12noon": NOON, "midnight": MIDNIGHT, "12midnight": MIDNIGHT}
_TIME = re.compile(
    r"(?:at|@)?(?P<hour>[0-9]{1,2}?)(?:[:.h]?(?P<minute>[0-5][0-9])(?::00)?)?(?:h|o['’]?clock)?"
    r"(?:(?P<half>[ap])(?:\.?m)?)?\.?"
)
_DAWN_HOUR = 6


def plain(typed: str) -> str:
    """Return text in lower case, with ordinary digits and single spaces in place of commas."""
    return " ".join(unicodedata.normalize("NFKC", typed[:100]).casefold().replace(",", " ").split())


def readings(text: str, part_of_day: str = "") -> list[int]:
    """Return what a plain time may mean, in minutes from the day's start: none, one, or a morning and an evening.

    The small hours of a night belong to the day before, so they are past `MIDNIGHT`.
    """
    text = text.replace(" ", "")
    if named := _NAMED.get(text.removeprefix("at")):
        return [named]
    if not (found := _TIME.fullmatch(text)):
        return []
    hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
    if hour > 23 or (half and hour == 0) or (half == "a" and hour > 12) or (half and hour > 12 and not found["minute"]):
        return []
    morning = 60 * (hour % 12) + minute
    if hour > 12 or half == "p":
        return [morning + NOON]
    if part_of_day == "night" and hour % 12 < _DAWN_HOUR:
        return [morning + MIDNIGHT]
    if half == "a" or hour == 0 or part_of_day == "morning":
        return [morning]
    if part_of_day or hour == 12:
        return [morning + NOON]
    # 09:15 and 1030 are written only by those who use the 24-hour clock.
    if re.search(r"(?<![0-9:.])0[0-9]|[0-9]{4}", text):
        return [morning]
    return [morning, morning + NOON]


def morning_or_evening(minute: int) -> InputError:
    """Return the question to ask about a time that has two readings."""
    time = f"{minute % NOON // 60}:{minute % 60:02}"
    return InputError("Is {time} before noon or after it? Write {time} am or {time} pm.", time=time)


def minute_of(typed: str) -> int:
    """Read a time of day, as minutes from midnight."""
    text = plain(typed)
    part = PART_OF_DAY.search(text)
    minutes = readings(PART_OF_DAY.sub("", text), part[1] if part else "")
    if not minutes:
        raise InputError("{typed} is not a time of day. Write it like 19:30 or 7:30 pm.", typed=quoted(typed))
    if len(minutes) > 1:
        raise morning_or_evening(minutes[0])
    if minutes[0] >= MIDNIGHT:
        raise InputError("A night has two dates. Choose the day after midnight, and write the time like 0:00 or 1 am.")
    return minutes[0]
