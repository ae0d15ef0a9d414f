"""Time zones, from the tzdata package alone: a system's own files may be years old."""

import re
import unicodedata
from collections import defaultdict
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.content.shipped import read
from bot.errors import InputError, quoted

_LONGEST_TYPED, _MOST_CHOICES = 100, 12
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(0?[0-9]|1[0-4])(?::?(00|30|45))?")
_FILLER = re.compile(r"\b(time|zone|timezone|standard|daylight|savings?|summer|the)\b")
_COUNTRY_CODES = {"usa": "US", "us": "US", "america": "US"}


@cache
def load_zone(name: str) -> tzinfo:
    """Return the rules of a zone that `zone_of` named."""
    if offset := _offset(name):
        return timezone(offset)
    rules = files("tzdata").joinpath(f"zoneinfo/{name}")
    if not rules.is_file():
        raise ZoneInfoNotFoundError(name)
    with rules.open("rb") as file:
        return ZoneInfo.from_file(file, name)


def zone_of(typed: str) -> str:
    """Find the one zone that a name, city, country, abbreviation or offset means."""
    found = _meanings(typed)
    if len(found) == 1:
        return found[0]
    if found:
        choices = ", ".join(found[:_MOST_CHOICES])
        raise InputError(
            "{typed} can mean more than one time zone. Choose yours, such as one of {choices}.",
            typed=quoted(typed),
            choices=choices,
        )
    near = zones_like(typed) or ["Europe/Paris"]
    raise InputError(
        "{typed} does not name a time zone. Type your nearest big city, such as {example}.",
        typed=quoted(typed),
        example=near[0],
    )


def zones_like(typed: str) -> list[str]:
    """Suggest zones: those that the text means, then those that it is a part of, or else those spelt nearly so."""
    key, index = _key(typed), _index()
    begun = [zone for name, zones in index.items() if name.startswith(key) for zone in zones]
    found = [*_meanings(typed), *begun, *(zone for zone in _places() if key in _key(zone))]
    found = found or [zone for name in get_close_matches(key, index, 3, 0.75) for zone in index[name]]
    return [*dict.fromkeys(found)]


def _meanings(typed: str) -> list[str]:
    offset = _offset(typed)
    if offset is not None:
        return [timezone(offset).tzname(None)]
    return _unlike(_index().get(_key(typed), []))


def _offset(typed: str) -> timedelta | None:
    found = _OFFSET.fullmatch("".join(typed[:_LONGEST_TYPED].casefold().replace("−", "-").split()))
    if not found:
        return None
    offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
    return -offset if found[1] == "-" else offset


def _key(name: str) -> str:
    """Reduce a name to its plain letters and digits."""
    words = _FILLER.sub("", unicodedata.normalize("NFKD", name[:_LONGEST_TYPED]).casefold().replace("&", "and"))
    return "".join(one for one in words if one.isalnum() or one == "/")


def zones_in(region: str) -> list[list[str]]:
    """Group a region's zones by their clocks, from west to east. Each group begins with its best-known zones."""
    known = [*read("zones.toml", dict[str, list[str]]), *(row[2] for row in _rows("zoneinfo/zone.tab"))]
    groups = _by_clock([zone for zone in dict.fromkeys(known) if zone.partition("/")[0] == region])
    return [groups[offsets] for offsets in sorted(groups)]


def _by_clock(zones: list[str]) -> dict[tuple[timedelta, ...], list[str]]:
    """Group zones by their offsets in each week of the coming year."""
    now = datetime.now(UTC)
    weeks = [now + timedelta(weeks=week) for week in range(53)]
    groups = defaultdict(list)
    for zone in zones:
        groups[tuple(week.astimezone(load_zone(zone)).utcoffset() or timedelta() for week in weeks)].append(zone)
    return groups


def _unlike(zones: list[str]) -> list[str]:
    """Keep the first of any zones whose clocks agree throughout the coming year."""
    return [alike[0] for alike in _by_clock(zones).values()]


def _rows(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath(name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def _places() -> list[str]:
    """List the zones named after places. Those like EST or Etc/GMT+1 ignore summer time, or reverse their sign."""
    return ["UTC", *sorted(name for (name,) in _rows("zones") if "/" in name and not name.startswith("Etc/"))]


@cache
def _index() -> dict[str, list[str]]:
    """Return the zones for every known name. A spoken name hides a city's, and a city's hides a country's."""
    spoken, cities, by_code = defaultdict(list), defaultdict(list), defaultdict(list)
    for zone, names in read("zones.toml", dict[str, list[str]]).items():
        if zone not in _places():
            raise InputError(f"data/zones.toml: {quoted(zone)} is not a time zone.")
        for name in names:
            spoken[_key(name)].append(zone)
    for zone in _places():
        parts = zone.split("/")
        for start in range(len(parts)):
            cities[_key("/".join(parts[start:]))].append(zone)
    for code, _, zone, *_ in _rows("zoneinfo/zone.tab"):
        by_code[code].append(zone)
    codes = {_key(name): code for code, name in _rows("zoneinfo/iso3166.tab")} | _COUNTRY_CODES
    countries = {name: by_code[code] for name, code in codes.items()}
    # The spoken names stand twice: first to lead the suggestions, and last to win.
    return {**spoken, **countries, **cities, **spoken}
