"""Dice: a secret seed and a counter through keyed BLAKE2b.

How rolls follow from a seed is part of record format 1, so nothing here may change its results.
"""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")
DICE_PER_DRAW = 32


class Dice:
    """One named stream of a seed. Streams are independent, and no roll reveals a later one."""

    __slots__ = ("_keyed", "_seed", "_stream", "count")

    def __init__(self, seed: str, stream: str, count: int = 0) -> None:
        self._seed, self._stream, self.count = seed, stream, count
        self._keyed: blake2b | None = None

    def _draw(self) -> int:
        if self._keyed is None:
            key = blake2b(self._seed.encode(errors="surrogatepass"), digest_size=32).digest()
            self._keyed = blake2b(self._stream.encode() + b"\0", key=key, digest_size=32)
        digest = self._keyed.copy()
        digest.update(self.count.to_bytes(8, "big"))
        self.count += 1
        return int.from_bytes(digest.digest(), "big")

    def below(self, bound: int) -> int:
        """Return a whole number from 0 up to, and not including, the bound."""
        return self._draw() % bound

    def d6(self, count: int) -> list[int]:
        """Roll a handful of six-sided dice."""
        rolls = []
        for nth in range(count):
            if nth % DICE_PER_DRAW == 0:
                number = self._draw()
            number, face = divmod(number, 6)
            rolls.append(face + 1)
        return rolls

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        deck = list(items)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck

    def split(self) -> str:
        """Return a new seed that reveals nothing of this one."""
        return f"{self._draw():064x}"[:32]
