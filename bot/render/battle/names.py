"""Names as they are shown: short enough to repeat, and never alike. A set-up and its record keep them as typed."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from bot.games.battle.roster import Enemy, Hero, Roster, Weapon
from bot.render.text import clip, escape, length

Named = TypeVar("Named", Hero, Enemy, Weapon)
ROOM = 18


def short(name: str) -> str:
    """Escape a name, cut to a length that can be repeated often."""
    return escape(clip(name, ROOM))


def _likeness(name: str) -> str:
    return unicodedata.normalize("NFKC", clip(name, ROOM)).casefold()


def _alike(names: Sequence[str]) -> list[int]:
    uses = Counter(map(_likeness, names))
    return [nth for nth, name in enumerate(names) if uses[_likeness(name)] > 1]


def _both_ends(name: str) -> str:
    """Cut a long name in the middle, since names that begin alike mostly differ at the end."""
    if length(name) <= ROOM:
        return name
    return clip(name, ROOM // 2) + clip(name[::-1], ROOM // 2 + 1)[-2::-1]


def _distinct(typed: Sequence[str]) -> list[str]:
    names = list(typed)
    for nth in _alike(names):
        names[nth] = _both_ends(typed[nth])
    taken = set(map(_likeness, names))
    for nth in _alike(names):
        numbered = (f"{clip(typed[nth], ROOM - 3)} {number}" for number in count(1))
        names[nth] = next(name for name in numbered if _likeness(name) not in taken)
        taken.add(_likeness(names[nth]))
    return names


def _renamed(entries: Sequence[Named], names: Sequence[str]) -> tuple[Named, ...]:
    return tuple(replace(entry, name=name) for entry, name in zip(entries, names, strict=True))


def distinct(entries: Sequence[Named]) -> tuple[Named, ...]:
    """Rename the entries that `short` would show alike."""
    return _renamed(entries, _distinct([one.name for one in entries]))


def told_apart(roster: Roster) -> Roster:
    """Give a roster whose names are distinct. Heroes and enemies are compared together, as they share a turn order."""
    names, heroes = _distinct([one.name for one in roster.party + roster.enemies]), len(roster.party)
    return Roster(
        _renamed(roster.party, names[:heroes]), _renamed(roster.enemies, names[heroes:]), distinct(roster.weapons)
    )
