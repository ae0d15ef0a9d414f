"""The Jester's choice of words."""

import re
from collections.abc import Mapping, Sequence

from bot.games.dice import Dice

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Voice:
    """Picks lines from a stream of its own, and repeats none while another would do."""

    def __init__(self, lines: Mapping[str, Sequence[str]], seed: str) -> None:
        self._lines, self._seed = lines, seed
        self._said: dict[str, int] = {}

    def fresh(self, situation: str) -> bool:
        return self._said.get(situation, 0) < len(self._lines.get(situation, ()))

    def say(self, situations: Sequence[str], words: Mapping[str, object]) -> str | None:
        """Speak to the first situation that has an unused line, or else start the last one's lines again."""
        situation = next(filter(self.fresh, situations), situations[-1])
        lines = self._lines.get(situation)
        if not lines:
            return None
        nth = self._said.get(situation, 0)
        self._said[situation] = nth + 1
        line = Dice(self._seed, situation).shuffled(lines)[nth % len(lines)]
        return _PLACEHOLDER.sub(lambda found: str(words.get(found[1], found[0])), line)
