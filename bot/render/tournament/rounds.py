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
    """One round with its dice, or several folded; `last` counts from 0."""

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

    def left(self, side: int) -> int:
        return max(self.knockout - self.hurt[-1][side], 0)

    def stretches(self, extra: int) -> Iterator[Stretch]:
        """Show the halfway blows, the last round and up to `extra` more, the hardest first, and fold the rest."""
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
                yield Stretch(self._folded(start, nth), nth - 1)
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

    def _gauge(self, hp: int) -> str:
        """Draw a bar that is full only for the unhurt."""
        shown = hp if hp == self.knockout else min(hp, self.knockout * (_CELLS - 1) // _CELLS)
        return bar(shown, self.knockout, _CELLS)

    def _round(self, nth: int) -> str:
        one = self.rounds[nth]
        left = [max(self.knockout - hurt, 0) for hurt in self.hurt[nth + 1]]
        gauges = [f"{corner} {self._gauge(hp)} {hp} HP" for corner, hp in zip(CORNERS, left, strict=True)]
        blows = _blow(one.first_attack, one.second_defense), _blow(one.second_attack, one.first_defense)
        lines = [f"{corner} {blow}" for corner, blow in zip(CORNERS, blows, strict=True)]
        return "\n".join([f"**Round {nth + 1:,}**", *lines, "\u2003".join(gauges)])


def _blow(attack: bytes, defense: bytes) -> str:
    damage = sum(attack) - sum(defense)
    dice = f"{'+'.join(map(str, attack))} vs {'+'.join(map(str, defense)) or 'no guard'}"
    return f"{dice} → **deals {damage}**" if damage > 0 else f"{dice} → parried"
