"""Entering the tournament: bracket sizes, and who goes where."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bot.errors import InputError, RefusedError, one_of, quoted
from bot.games.dice import Dice
from bot.games.numbers import Data
from bot.games.seating import Seating, Vocabulary
from bot.games.tournament.fighters import BRACKETS, Bracket, Content, Fighter, bracket_name, built, generated
from bot.language import number as numeral
from bot.language import translated

USUAL_SIZE, LARGEST_IN_CHAT, LARGEST = 4, 64, 4096


class Options(Data, frozen=True, omit_defaults=True):
    """The entrants in each bracket, and how generated fighters get their attributes.

    With no `per_bracket`, it is the usual size, or as much more as the members need.
    """

    per_bracket: int | None = None
    fighters: Literal["rolled", "built"] = "rolled"

    def generate(self, content: Content, bracket: Bracket, dice: Dice) -> Fighter:
        return (built if self.fighters == "built" else generated)(content, bracket, dice)


def check_size(size: int, largest: int) -> None:
    if 1 <= size <= largest and size & (size - 1) == 0:
        return
    lower = min(1 << (max(size, 1).bit_length() - 1), largest // 2)
    raise InputError(
        "A bracket's size is a power of two, up to {largest}. The nearest are {lower} and {higher}.",
        largest=numeral(largest),
        lower=numeral(lower),
        higher=numeral(2 * lower),
    )


def size_for(options: Options, fighters: Sequence[Fighter]) -> int:
    if options.per_bracket is not None:
        return options.per_bracket
    fullest = max(Counter(fighter.bracket for fighter in fighters).values(), default=1)
    return max(USUAL_SIZE, 1 << (fullest - 1).bit_length())


class Entries(Seating[Content, Options, Fighter]):
    """Any number of members, from none; generated fighters take the other places."""

    bots = False

    @property
    def room(self) -> int:
        return self.options.per_bracket or LARGEST_IN_CHAT

    def limits(self) -> tuple[int, int]:
        return 0, self.room * len(BRACKETS)

    def _has_room(self, bracket: Bracket, taken: Sequence[Fighter]) -> bool:
        return sum(one.bracket == bracket for one in taken) < self.room

    def newcomer(self, taken: Sequence[Fighter], dice: Dice) -> Fighter:
        entered = Counter(one.bracket for one in taken)
        own = min(dice.shuffled(BRACKETS[:-1]), key=entered.__getitem__)
        return self.options.generate(self.content, own if self._has_room(own, taken) else BRACKETS[-1], dice)

    def admit(self, pick: Fighter, taken: Sequence[Fighter]) -> Fighter:
        own = self.content.weapons[pick.weapon].archetype
        for bracket in (pick.bracket, own, BRACKETS[-1]):
            if self._has_room(bracket, taken):
                return replace(pick, bracket=bracket)
        raise RefusedError(
            "The {bracket} and wild brackets are full, so a {weapon} has no place. Take another kind of "
            "weapon with /tournament fighter, or ask the host for larger brackets.",
            bracket=bracket_name(own),
            weapon=translated(pick.weapon),
        )

    def choose(self, pick: Fighter, others: Sequence[Fighter], choice: str) -> Fighter:
        wild = one_of(("own", "wild"), choice, "a bracket to enter") == "wild"
        bracket: Bracket = "wild" if wild else self.content.weapons[pick.weapon].archetype
        if not self._has_room(bracket, others):
            raise RefusedError(
                "The {bracket} bracket is full, so your place stays as it was.", bracket=bracket_name(bracket)
            )
        return replace(pick, bracket=bracket)

    def arrange(self, picks: Sequence[Fighter], dice: Dice) -> tuple[Options, list[tuple[int | None, Fighter]]]:
        return replace(self.options, per_bracket=size_for(self.options, picks)), list(enumerate(picks))

    def recommended(self) -> Options:
        return replace(self.options, fighters="built")

    def vocabulary(self) -> Vocabulary:
        return {"weapon": (self.content.weapons, "a weapon")}

    def check(self, picks: Sequence[Fighter]) -> None:
        content, size = self.content, size_for(self.options, picks)
        check_size(size, LARGEST)
        entered = Counter(pick.bracket for pick in picks)
        for bracket in BRACKETS:
            if not content.weapons_for(bracket):
                raise InputError("No weapon may enter the {bracket} bracket.", bracket=bracket_name(bracket))
            if entered[bracket] > size:
                raise InputError(
                    "The {bracket} bracket has {entered} fighters for {size} places.",
                    bracket=bracket_name(bracket),
                    entered=entered[bracket],
                    size=size,
                )
        for pick in picks:
            if pick.weapon not in (allowed := content.weapons_for(pick.bracket)):
                raise InputError(
                    "The {bracket} bracket takes {list}, and not {weapon}.",
                    bracket=bracket_name(pick.bracket),
                    list=", ".join(allowed),
                    weapon=quoted(pick.weapon),
                )
            if max(pick.attributes) > content.highest:
                raise InputError("An attribute is at most {highest}.", highest=content.highest)
