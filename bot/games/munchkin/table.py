"""What both Munchkin rulesets share: the classes on offer and the seats."""

from collections.abc import Sequence
from typing import Any

from msgspec import field

from bot.errors import InputError, one_of, quoted
from bot.games.dice import Dice
from bot.games.numbers import Data
from bot.games.seating import Seating, Vocabulary
from bot.language import later

MERCHANT = "Merchant"


class Pick(Data, frozen=True):
    """A player's class."""

    calling: str = field(name="class")


class MunchkinSeating(Seating[Any, Any, Pick]):
    """Two to six players, in a shuffled order."""

    def limits(self) -> tuple[int, int]:
        return 2, 6

    def usual(self) -> int:
        return 3

    def newcomer(self, taken: Sequence[Pick], dice: Dice) -> Pick:
        """Return one of the rarest classes at the table."""
        return min(map(Pick, dice.shuffled(list(self.content.classes))), key=taken.count)

    def choose(self, pick: Pick, others: Sequence[Pick], choice: str) -> Pick:
        return Pick(one_of(self.content.classes, choice, later("a class")))

    def vocabulary(self) -> Vocabulary:
        return {"class": (self.content.classes, later("a class"))}

    def check(self, picks: Sequence[Pick]) -> None:
        self.check_count(picks)
        for pick in picks:
            if pick.calling not in self.content.classes:
                meant = one_of(self.content.classes, pick.calling, later("a class"))
                raise InputError("Write the class {quoted} as {meant}.", quoted=quoted(pick.calling), meant=meant)
