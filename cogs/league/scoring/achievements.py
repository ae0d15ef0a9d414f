"""The list of achievements."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from bot.content.shipped import read


class Achievement(Struct, frozen=True):
    """A badge, a title and how to earn them. One that lists `games` is earned by finishing each of those."""

    emoji: str
    name: str
    how: str
    games: frozenset[str] = frozenset()


@cache
def achievements() -> Mapping[str, Achievement]:
    return read("league.toml", dict[str, dict[str, Achievement]])["achievements"]
