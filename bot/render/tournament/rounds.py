"""An attempt's rounds as text, with the stretches that matter least folded into a line."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bot.games.tournament.match import Round
from bot.language import number, tr
from bot.render.text import bar
from bot.render.tournament.exchanges import Exchanges

CORNERS = ("🔴", "🔵")
_CELLS = 5
_LONG_FIGHT = 8
Detail = Literal["lines", "dice", "totals"]
"""How much is told of the quieter rounds: everything, their totals and dice, or only their totals."""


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

    def __init__(self, rounds: Sequence[Round], knockout: int, exchanges: Exchanges) -> None:
        self.rounds, self.knockout = rounds, knockout
        self.hurt = [(0, 0)]
        self.halfways: list[Halfway] = []
        self._lines: list[list[tuple[int, str]]] = []
        for nth, one in enumerate(rounds):
            before, taken = self.hurt[-1], one.taken
            self.hurt.append(after := (before[0] + taken[0], before[1] + taken[1]))
            for side in (1, 0) if after[1] > after[0] else (0, 1):
                if 2 * before[side] < knockout <= 2 * after[side]:
                    self.halfways.append(Halfway(nth, side, before[side], after[side]))
            left = self.health(nth)
            self._lines.append([exchanges.tell(side, *dice, left[1 - side]) for side, dice in enumerate(_attacks(one))])

    def health(self, nth: int) -> tuple[int, int]:
        """Return both sides' HP after a round."""
        first, second = self.hurt[nth + 1]
        return max(self.knockout - first, 0), max(self.knockout - second, 0)

    def left(self, side: int) -> int:
        return self.health(len(self.rounds) - 1)[side]

    def stretches(self, extra: int, detail: Detail) -> Iterator[Stretch]:
        """Single out the halfway blows, the last round and up to `extra` more, the hardest first.

        The rounds between them are told in the given `detail`.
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
                yield Stretch(self._between(start, nth, detail), nth - 1)
            yield Stretch(self._round(nth), nth)
            start = nth + 1

    def _between(self, start: int, stop: int, detail: Detail) -> str:
        if detail == "lines":
            return "\n".join(map(self._round, range(start, stop)))
        dice = map(self._dice, range(start, stop)) if detail == "dice" else ()
        return "\n".join([self._folded(start, stop), *dice])

    def _folded(self, start: int, stop: int) -> str:
        which = (
            tr("Round {number}", number=number(stop))
            if stop == start + 1
            else tr("Rounds {first}–{last}", first=number(start + 1), last=number(stop))
        )
        losses = [
            tr("{corner} takes {damage}", corner=corner, damage=after - before)
            for corner, before, after in zip(CORNERS, self.hurt[start], self.hurt[stop], strict=True)
            if after > before
        ]
        return f"**{which}** · {', '.join(losses) or tr('all parried')}"

    def _round(self, nth: int) -> str:
        """Tell both attacks above their dice. A run of rounds in which nothing lands has words for its first only."""
        if nth and self.hurt[nth - 1] == self.hurt[nth + 1]:
            return self._dice(nth)
        lines = []
        for side, (actor, line) in enumerate(self._lines[nth]):
            damage, left = self.rounds[nth].taken[1 - side], self.health(nth)[1 - side]
            if not damage and any(self.rounds[nth].taken) and len(self.rounds) > _LONG_FIGHT:
                continue  # A long fight is nearly all parries, so one beside a hit is left to the dice.
            effect = " · " + (
                tr("**deals {damage}**, {left} left", damage=damage, left=left)
                if left
                else tr("**deals {damage}** 💥", damage=damage)
            )
            lines.append(f"{CORNERS[actor]} {line}{effect if damage else ''}")
        if not self.health(nth)[1]:  # The attacks are simultaneous, and a knock-out reads best last.
            lines.reverse()
        return "\n".join([*lines, self._dice(nth)])

    def _dice(self, nth: int) -> str:
        rolls = [
            tr(
                "{corner} {attack} vs {defense}",
                corner=corner,
                attack="+".join(map(str, attack)),
                defense="+".join(map(str, defense)) or tr("no guard"),
            )
            for corner, (attack, defense) in zip(CORNERS, _attacks(self.rounds[nth]), strict=True)
        ]
        return "-# " + " · ".join([tr("Round {number}", number=number(nth + 1)), *rolls])


def gauge(hp: int, most: int) -> str:
    """Draw a bar that is full only for the unhurt."""
    return bar(hp if hp == most else min(hp, most * (_CELLS - 1) // _CELLS), most, _CELLS)


def _attacks(one: Round) -> tuple[tuple[bytes, bytes], ...]:
    """Return each side's attack dice with the defense dice that met them."""
    return (one.first_attack, one.second_defense), (one.second_attack, one.first_defense)
