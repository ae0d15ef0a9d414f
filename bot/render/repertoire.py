"""The order in which one game uses a situation's lines."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.content.line_history import FORGOTTEN, LineHistory, checksum, unpacked
from bot.games.dice import Dice

REST = 5
"""The games that a situation's lines are spread over, and that pass before a minor remark may use one again."""
_GOLDEN = (math.sqrt(5) - 1) / 2


@dataclass(slots=True)
class Repertoire:
    """A situation's lines as they will be said, each with its age in games. The server's `own` new lines lead."""

    lines: Sequence[str]
    ages: bytes
    own: int
    ration: int
    said: int = 0

    @property
    def age(self) -> int:
        """How many games ago the next line was said: 0 for this game, and FORGOTTEN for never."""
        return self.ages[self.said] if self.said < len(self.lines) else 0

    @property
    def taught(self) -> bool:
        """Whether the next line is one of the server's own that it has yet to hear."""
        return self.said < self.own

    @property
    def fresh(self) -> bool:
        """Whether a line can be spared that is new, or has had its rest."""
        return self.age >= REST and self.said < self.ration

    def take(self) -> str:
        self.said += 1
        return self.lines[(self.said - 1) % len(self.lines)]


def shuffled(seed: str, situation: str, stock: Sequence[str], own: Sequence[str]) -> Repertoire:
    """Order the lines of a game that knows nothing of its server's past. Stored games depend on this order."""
    lines = [*Dice(seed, situation).shuffled(own), *Dice(seed, situation).shuffled(stock)]
    return Repertoire(lines, bytes([FORGOTTEN] * len(lines)), len(own), len(lines))


def remembered(history: LineHistory, stock: Sequence[str], own: Sequence[str]) -> Repertoire:
    """Order lines by what the server has heard: its own new ones, the Jester's new ones, and then the oldest."""
    past, factor = unpacked(history.ages), checksum(history.server) | 1
    # Each line's place follows from its own words, so adding one to the data moves no other.
    ordered = sorted({*own, *stock}, key=lambda line: (checksum(line) * factor % 2**32, line))
    ages = {line: past.get(checksum(line), FORGOTTEN) for line in ordered}
    taught = [line for line in ordered if ages[line] == FORGOTTEN and line in own]
    new = [line for line in ordered if ages[line] == FORGOTTEN and line not in own]
    old = sorted((line for line in ordered if ages[line] < FORGOTTEN), key=lambda line: -ages[line])
    oldest = min(sum(ages[line] >= REST for line in old), math.ceil(len(old) / 2))
    lines = [*_turned(taught, history), *_turned(new, history), *_turned(old[:oldest], history), *old[oldest:]]
    return Repertoire(
        lines, bytes(map(ages.__getitem__, lines)), len(taught), len(taught) + math.ceil(len(lines) / REST)
    )


def _turned(lines: list[str], history: LineHistory) -> list[str]:
    """Start each game far from where the last few started, since those may still be going on at other tables."""
    start = int(history.game * _GOLDEN % 1 * len(lines))
    return lines[start:] + lines[:start]
