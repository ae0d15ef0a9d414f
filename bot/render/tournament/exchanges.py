"""Each attack as a short line that belongs to the weapon and to what the dice did."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from bot.content.shipped import read
from bot.games.tournament.fighters import Archetype, Content, Fighter, rating
from bot.language import translated
from bot.render.text import applicable, escape

GRAZE = 2


class Style(Struct, frozen=True):
    """A weapon's lines for each outcome, and what it is called within a line."""

    graze: list[str]
    hit: list[str]
    finish: list[str]
    parry: list[str]
    called: str = ""


class Phrases(Struct, frozen=True):
    """The contents of exchanges.toml."""

    moments: dict[str, list[str]]
    kinds: dict[Archetype, Style]
    weapons: dict[str, Style]


@cache
def phrases() -> Phrases:
    return read("tournament/exchanges.toml", Phrases)


class Exchanges:
    """Words one attempt's attacks, in order. `start` is where each list of lines begins, so that matches differ."""

    def __init__(self, content: Content, fighters: Sequence[Fighter], start: int) -> None:
        self._weapons = [content.weapons[one.weapon] for one in fighters]
        self._bonuses = [rating(content, fighters[side], fighters[1 - side]).bonuses for side in (0, 1)]
        self._styles = [
            phrases().weapons.get(one.weapon) or phrases().kinds[weapon.archetype]
            for one, weapon in zip(fighters, self._weapons, strict=True)
        ]
        self._called = [
            translated(style.called) if style.called else escape(one.weapon)
            for style, one in zip(self._styles, fighters, strict=True)
        ]
        self._start = start
        self._met: set[tuple[int, str]] = set()
        self._used: Counter[str] = Counter()

    def tell(self, side: int, attack: bytes, defense: bytes, left: int) -> tuple[int, str]:
        """Return the side that an attack's line is about, and the line. `left` is the defender's HP afterwards."""
        damage = sum(attack) - sum(defense)
        if damage <= 0:
            side, outcome = 1 - side, "parry"
            moments = [f"{name}_parry" for name, die in self._bonus_dice(side, defense, "reach") if die > -damage]
        elif left:
            outcome = "hit" if damage > GRAZE else "graze"
            moments = [f"{name}_hit" for name, die in self._bonus_dice(side, attack, "strength") if die >= damage]
            inside = self._weapons[side].archetype == "short" and self._weapons[1 - side].archetype != "short"
            moments += applicable((inside, "inside"), (not defense, "unguarded"))
        else:
            outcome, moments = "finish", []
        situation = next((one for one in moments if (side, one) not in self._met), outcome)
        self._met.add((side, situation))
        lines: list[str] = phrases().moments.get(situation) or getattr(self._styles[side], outcome)
        turn = self._start % len(lines)
        line = min(lines[turn:] + lines[:turn], key=self._used.__getitem__)
        self._used[line] += 1
        return side, translated(line).format(weapon=self._called[side], foe=self._called[1 - side])

    def _bonus_dice(self, side: int, roll: bytes, attribute: str) -> list[tuple[str, int]]:
        """Pair the bonuses in a roll with their dice, which are taken to be its last."""
        held = [name for name in self._bonuses[side] if name in (attribute, "speed")]
        return list(zip(held, roll[len(roll) - len(held) :], strict=True))
