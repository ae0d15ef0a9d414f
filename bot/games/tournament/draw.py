"""The draw: who meets whom, and in what order."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from bot.games.tournament.fighters import BRACKETS, Bracket, Content, Fighter
from bot.language import tr, translated


class Entrant(Struct, frozen=True, array_like=True):
    """A fighter in the draw: a member's, with their seat, or a generated one, with the number of its name."""

    fighter: Fighter
    seat: int | None
    alias: int = 0

    def name(self, content: Content, seat_names: Sequence[str]) -> str:
        if self.seat is not None:
            return seat_names[self.seat]
        lap, first = divmod(self.alias, len(content.names))
        again, shift = divmod(lap, len(content.epithets))
        name = f"{content.names[first]} {content.epithets[(first + shift) % len(content.epithets)]}"
        return f"{name} {again + 1}" if again else name

    def shown_name(self, content: Content, seat_names: Sequence[str]) -> str:
        """Return the name in the language. `name` is the one to store."""
        name = self.name(content, seat_names)
        return generated_name(name) if self.seat is None else name


def generated_name(stored: str) -> str:
    """Translate a generated fighter's stored name: a first name, an epithet and perhaps a number."""
    parts = re.fullmatch(r"(\S+) (.+?)( \d+)?", stored)
    if parts is None:
        return stored
    # Translators: a generated fighter, such as "Maud the Bold". Any epithet may go with a man's or a woman's name.
    return tr("{name} {epithet}", name=translated(parts[1]), epithet=translated(parts[2])) + (parts[3] or "")


class Stage(NamedTuple):
    """Where a match stands. `round` counts from 1; the semi-finals and the final have no bracket."""

    bracket: Bracket | None
    round: int
    rounds_left: int


class Draw:
    """One knock-out tree over the four brackets side by side, so that long meets medium and short meets wild.

    Node 1 is the final and node n is fed by 2n and 2n + 1. Matches are numbered from 0 in the order they are fought,
    and `winners` lists the winning entrant of each so far.
    """

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self.entrants, self.size = entrants, len(entrants) // len(BRACKETS)
        self.nodes: list[int] = []
        width = len(entrants) // 2
        while width:
            each = max(width // len(BRACKETS), 1)
            level = sorted(range(width, 2 * width), key=lambda node: node % each)  # The brackets take turns.
            if not self.nodes and self.size > 1:  # Members need not sit through a large first round for their own.
                level.sort(key=lambda node: all(entrants[2 * (node - width) + side].seat is None for side in (0, 1)))
            self.nodes += level
            width //= 2
        self.numbers = {node: number for number, node in enumerate(self.nodes)}

    def __len__(self) -> int:
        return len(self.nodes)

    def at(self, node: int, winners: Sequence[int]) -> int | None:
        """Return the entrant who holds a place in the tree, if that is settled."""
        if node >= len(self.entrants):
            return node - len(self.entrants)
        return winners[self.numbers[node]] if self.numbers[node] < len(winners) else None

    def pairing(self, number: int, winners: Sequence[int]) -> tuple[int, int] | None:
        """Return a match's two entrants, once both are known."""
        if number >= len(self.nodes):
            return None
        first, second = (self.at(2 * self.nodes[number] + side, winners) for side in (0, 1))
        return None if first is None or second is None else (first, second)

    def champion(self, winners: Sequence[int], forfeited: Sequence[int]) -> int:
        """Return who is crowned: the final's winner or, if their member forfeited, whoever else lasted longest."""
        pairs = (self.pairing(number, winners) or () for number in reversed(range(len(winners))))
        lasted = chain(winners[-1:], chain.from_iterable(pairs))
        return next((one for one in lasted if self.entrants[one].seat not in forfeited), winners[-1])

    def stage(self, number: int) -> Stage:
        node = self.nodes[number]
        depth = node.bit_length() - 1
        bracket = BRACKETS[(node >> (depth - 2)) - len(BRACKETS)] if depth >= 2 else None
        return Stage(bracket, len(self.entrants).bit_length() - 1 - depth, depth)
