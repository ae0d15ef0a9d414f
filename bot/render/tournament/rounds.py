"""An attempt's rounds as text, with the stretches that matter least folded into a line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.games.tournament.match import Round
from bot.render.text import bar

CORNERS = ("🔴", "🔵")
_CELLS = 5


class Halfway(NamedTuple):
    """The blow that takes a side to half of the knock-out, with that side's damage before and after it."""

    round: int
    side: int
    before: int
    after: int


class Stretch(NamedTuple):
    """One round, or several quieter ones that appear together; `last` counts from 0."""

    text: str
    last: int


class Attempt:
    """The rounds from two unhurt fighters to a knock-out."""

    def __init__(self, rounds: Sequence[Round], knockout: int) -> None:
        self.rounds, self.knockout = rounds, knockout
        self.hurt = [(0, 0)]
        self.halfways: list[Halfway] = []
        for nth, one in enumerate(rounds):
            before, taken = self.hurt[-1], one.taken
            self.hurt.append(after := (before[0] + taken[0], before[1] + taken[1]))
            for side in (1, 0) if after[1] > after[0] else (0, 1):
                if 2 * before[side] < knockout <= 2 * after[side]:
                    self.halfways.append(Halfway(nth, side, before[side], after[side]))

    def health(self, nth: int) -> tuple[int, int]:
        """Return both sides' HP after a round."""
        first, second = self.hurt[nth + 1]
        return max(self.knockout - first, 0), max(self.knockout - second, 0)

    def left(self, side: int) -> int:
        return self.health(len(self.rounds) - 1)[side]

    def stretches(self, extra: int, *, fold: bool) -> Iterator[Stretch]:
        """Single out the halfway blows, the last round and up to `extra` more, the hardest first.

        The rounds between them keep their dice too, unless they must `fold` into a line.
        """
        count = len(self.rounds)
        damage = [sum(self.hurt[nth + 1]) - sum(self.hurt[nth]) for nth in range(count)]
        shown = {count - 1, *(one.round for one in self.halfways)}
        # A lone quiet round is no stretch, so it may keep its dice.
        others = [
            nth
            for nth in range(count)
            if nth not in shown and (damage[nth] or (damage[nth + 1] and (nth == 0 or damage[nth - 1])))
        ]
        shown.update(sorted(others, key=lambda nth: -damage[nth])[:extra])
        start = 0
        for nth in sorted(shown):
            if start < nth:
                text = self._folded(start, nth) if fold else "\n".join(map(self._round, range(start, nth)))
                yield Stretch(text, nth - 1)
            yield Stretch(self._round(nth), nth)
            start = nth + 1

    def _folded(self, start: int, stop: int) -> str:
        which = f"Round {stop:,}" if stop == start + 1 else f"Rounds {start + 1:,}–{stop:,}"
        losses = [
            f"{corner} takes {after - before}"
            for corner, before, after in zip(CORNERS, self.hurt[start], self.hurt[stop], strict=True)
            if after > before
        ]
        return f"**{which}** · {', '.join(losses) or 'all parried'}"

    def _round(self, nth: int) -> str:
        one, left = self.rounds[nth], self.health(nth)
        first = _blow(one.first_attack, one.second_defense, left[1])
        second = _blow(one.second_attack, one.first_defense, left[0])
        return f"**Round {nth + 1:,}**\n{CORNERS[0]} {first}\n{CORNERS[1]} {second}"


def gauge(hp: int, most: int) -> str:
    """Draw a bar that is full only for the unhurt."""
    return bar(hp if hp == most else min(hp, most * (_CELLS - 1) // _CELLS), most, _CELLS)


def _blow(attack: bytes, defense: bytes, left: int) -> str:
    damage = sum(attack) - sum(defense)
    dice = f"{'+'.join(map(str, attack))} vs {'+'.join(map(str, defense)) or 'no guard'}"
    if damage <= 0:
        return f"{dice} → parried"
    return f"{dice} → **deals {damage}**, {left} left" if left else f"{dice} → **deals {damage}** 💥"
