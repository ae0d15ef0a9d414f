"""Showdown's chances, exact for two players who play their best."""

from collections.abc import Sequence
from operator import mul

from bot.games.chances.forecaster import Forecaster
from bot.games.duel import solver
from bot.games.duel.clash import open_moves
from bot.games.duel.matrix import equilibrium
from bot.games.duel.showdown import View


class ShowdownForecaster(Forecaster[View]):
    """Returns the value of the turn's matrix game, without the moves that are locked."""

    def chances(self, estimate: Sequence[float]) -> Sequence[float]:
        after = solver.prospects(self.view.matchups[0], *self.view.stances)
        moves, replies = map(open_moves, self.view.locked)
        matrix = [[after[move, reply] for reply in replies] for move in moves]
        mix = equilibrium(matrix)
        value = min(sum(map(mul, mix, column)) for column in zip(*matrix, strict=True))
        # The solver keeps about seven digits. Rounding to them makes a forced win exactly 1.
        first = round(value, 7)
        return first, 1 - first
