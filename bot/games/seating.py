"""Who may sit at a game, and as what."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from bot.errors import InputError
from bot.games.dice import Dice
from bot.language import trn

C = TypeVar("C", bound=Struct)
O = TypeVar("O", bound=Struct)  # noqa: E741
P = TypeVar("P", bound=Struct)
Vocabulary = Mapping[str, tuple[Collection[str], str]]


class Seating(ABC, Generic[C, O, P]):
    """A ruleset's lobby rules. A pick is what a seat plays as: a class, a fighter, a champion.

    A `watched` game seats no members: bots fill it, and it starts at once.
    """

    bots: ClassVar[bool] = True
    watched: ClassVar[bool] = False

    def __init__(self, content: C, options: O) -> None:
        self.content, self.options = content, options

    @abstractmethod
    def limits(self) -> tuple[int, int]:
        """Return the fewest and the most entrants that a lobby can start with."""

    @abstractmethod
    def newcomer(self, taken: Sequence[P], dice: Dice) -> P:
        """Return a pick to someone who joins with one click."""

    @abstractmethod
    def choose(self, pick: P, others: Sequence[P], choice: str) -> P:
        """Change a pick as a lobby's select, or a word of `--players`, asks."""

    @abstractmethod
    def check(self, picks: Sequence[P]) -> None:
        """Refuse a set-up that cannot be played."""

    def admit(self, pick: P, taken: Sequence[P]) -> P:
        """Fit a pick that someone brings along in among the others, or refuse it."""
        return pick

    def host_may_watch(self) -> bool:
        """Return whether a host who gives up their seat in the lobby stays its host."""
        return self.limits()[0] == 0

    def bot_name(self, pick: P) -> str | None:
        """Name a bot after its pick, in a game that calls for that."""
        return None

    def stock(self) -> O:
        """Return the options of a table whose host asked for nothing, from ones that are all defaults."""
        return self.options

    def recommended(self) -> O:
        """Return the options of a table that /play or a weekly cup opens, from ones that are all defaults."""
        return self.stock()

    def vocabulary(self) -> Vocabulary:
        """Give, by a record's key, the names that may stand under it and what to call one, for reading it loosely."""
        return {}

    def usual(self) -> int:
        """Return the number of entrants in a simulation that names none."""
        return self.limits()[0]

    def company(self) -> int:
        """Return the number of seats that bots make up for someone who starts a lobby alone."""
        return self.limits()[0]

    def arrange(self, picks: Sequence[P], dice: Dice) -> tuple[O, list[tuple[int | None, P]]]:
        """Return the final options, and the seats in turn order as (entrant, pick); None is a seat left to the host."""
        return self.options, dice.shuffled(list(enumerate(picks)))

    def check_count(self, picks: Sequence[P]) -> None:
        least, most = self.limits()
        if not least <= len(picks) <= most:
            if least < most:
                raise InputError(
                    "This game takes {least} to {most} players, not {given}.", least=least, most=most, given=len(picks)
                )
            raise InputError(
                trn(
                    "This game takes {count} player, not {given}.",
                    "This game takes {count} players, not {given}.",
                    least,
                    given=len(picks),
                )
            )
