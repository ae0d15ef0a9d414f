"""When a Munchkin log explains a rule, and when it lets the Jester speak."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, NamedTuple

from bot.render.look import Cast, Narrator, Passage


class Cue(NamedTuple):
    """Something that the Jester could speak to. A `great` one need not wait for a lull."""

    situation: str
    words: Mapping[str, object]
    great: bool = False


class MunchkinNarrator(Narrator):
    """Explains each rule once, and holds the Jester to one remark a game on each situation, or two on a `common` one.

    The limit is what makes his lines last: a situation with ten of them is new for five games at any table size.
    `lull` is how many chances to speak must go by between lesser remarks.
    """

    common: ClassVar[frozenset[str]]

    def __init__(self, cast: Cast, lull: int) -> None:
        super().__init__(cast)
        self._lull, self._silence = lull, 0
        self._spoken: Counter[str] = Counter()
        self._explained: set[str] = set()

    def explain(self, *rules: str) -> Iterator[Passage]:
        """Put in small print those of these rules that the log has not yet given."""
        if new := [rule for rule in rules if rule not in self._explained]:
            self._explained.update(new)
            yield Passage("\n".join(f"-# {rule}" for rule in new))

    def remark(self, remarks: Iterable[Cue]) -> Iterator[Passage]:
        """Make the first of these remarks that is due, if any is."""
        self._silence += 1
        for situation, words, great in remarks:
            most = 2 if situation in self.common else 1
            if self._spoken[situation] < most and (great or self._silence >= self._lull):
                self._spoken[situation] += 1
                self._silence = 0
                yield from self.jester(situation, key=False, pause=0, **words)
                return
