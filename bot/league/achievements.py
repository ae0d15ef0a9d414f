"""The list of achievements."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from bot.content.shipped import read


class Achievement(Struct, frozen=True):
    """A feat's badge, its title, and how it is earned."""

    emoji: str
    name: str
    how: str


@cache
def achievements() -> Mapping[str, Achievement]:
    return read("league.toml", dict[str, dict[str, Achievement]])["achievements"]
