"""Names as they are shown, never alike. A set-up and its record keep them as typed."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from bot.games.battle.roster import Enemy, Hero, Roster, Weapon
from bot.language import translated
from bot.render.text import short_names

Named = TypeVar("Named", Hero, Enemy, Weapon)


def shown(name: str) -> str:
    """Translate a shipped name, keeping any number that tells it from its namesakes."""
    stem, _, last = name.rpartition(" ")
    return f"{translated(stem)} {last}" if stem and last.isdigit() else translated(name)


def fitted(entries: Sequence[Hero | Enemy | Weapon], room: float) -> Sequence[str]:
    """Return escaped names of at most `room` px. Rounding it down lets most of a fight's boards share the work."""
    return short_names([shown(one.name) for one in entries], room // 4 * 4)


def _likeness(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _distinct(typed: Sequence[str]) -> list[str]:
    names, uses = list(typed), Counter(map(_likeness, typed))
    taken = set(uses)
    for nth, name in enumerate(typed):
        if uses[_likeness(name)] > 1:
            numbered = (f"{name} {number}" for number in count(1))
            names[nth] = next(one for one in numbered if _likeness(one) not in taken)
            taken.add(_likeness(names[nth]))
    return names


def _renamed(entries: Sequence[Named], names: Sequence[str]) -> tuple[Named, ...]:
    return tuple(replace(entry, name=name) for entry, name in zip(entries, names, strict=True))


def distinct(entries: Sequence[Named]) -> tuple[Named, ...]:
    """Add a number to each name that entries share."""
    return _renamed(entries, _distinct([one.name for one in entries]))


def told_apart(roster: Roster) -> Roster:
    """Return the roster with distinct names. Heroes and enemies are compared together, as they share a turn order."""
    names, heroes = _distinct([one.name for one in roster.party + roster.enemies]), len(roster.party)
    return Roster(
        _renamed(roster.party, names[:heroes]), _renamed(roster.enemies, names[heroes:]), distinct(roster.weapons)
    )
