"""What a ruleset provides to have its chances shown."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from bot.games.chances.model import Features
from bot.games.game import Outcome

V = TypeVar("V")


class Side(Struct, frozen=True):
    """The seats that win together. A side with no `name` is one seat, and goes by that seat's name."""

    seats: tuple[int, ...]
    name: str = ""


class Forecaster(Generic[V]):
    """Judges one position of a live game. It is given the spectator's view and the set-up, so it knows no secret."""

    def __init__(self, view: V, options: Any, picks: Sequence[Any]) -> None:
        self.view, self.options, self.picks = view, options, picks

    @staticmethod
    def sides(seats: int) -> Sequence[Side]:
        return [Side((seat,)) for seat in range(seats)]

    @staticmethod
    def winner(outcome: Outcome) -> int | None:
        """Return the side that won a finished game, if any did."""
        return outcome.winners[0] if outcome.winners else None

    @property
    def model_suffix(self) -> str:
        """What follows GAME-RULES in the name of the model's file, if versions of the rules have separate models."""
        return ""

    def features(self) -> Mapping[int, Features]:
        """Describe each side that can still win, for the ruleset's fitted model. A ruleset without one gives none."""
        return {}

    def chances(self, estimate: Sequence[float]) -> Sequence[float]:
        """Return each side's chance, given the model's estimate of it."""
        return estimate
