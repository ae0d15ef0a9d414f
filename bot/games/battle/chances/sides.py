"""The two sides of any battle."""

from collections.abc import Sequence

from bot.games.chances.forecaster import Forecaster, Side, V
from bot.games.game import Outcome


class PartyForecaster(Forecaster[V]):
    """The party is side 0 and holds every seat. The enemies are side 1, and need no features of their own."""

    @staticmethod
    def sides(seats: int) -> Sequence[Side]:
        return Side(tuple(range(seats)), "party"), Side((), "enemies")

    @staticmethod
    def winner(outcome: Outcome) -> int | None:
        return None if outcome.victor is None else ("party", "enemies").index(outcome.victor)
