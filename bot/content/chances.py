"""A game's sides and their chances: its ruleset's forecaster, with the model in data/chances."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from bot.content.shipped import read
from bot.games.chances.forecaster import Forecaster, Side
from bot.games.chances.model import Model
from bot.games.game import AnyGame
from bot.games.registry import RULESETS


@cache
def model_of(name: str) -> Model:
    return read(f"chances/{name}.toml", Model)


def forecaster_of(game: AnyGame) -> Forecaster[Any]:
    forecaster = RULESETS[type(game)].chances
    assert forecaster is not None
    return forecaster(game.view(None), game.options, game.picks)


def sides_of(game: AnyGame) -> Sequence[Side]:
    """List those who may win. A ruleset without a forecaster has none."""
    forecaster = RULESETS[type(game)].chances
    return forecaster.sides(len(game.picks)) if forecaster else ()


def winning_side(game: AnyGame) -> int | None:
    """Return the place among the sides of the one that won a finished game, if any did."""
    return forecaster_of(game).winner(game.verdict())


def chances_of(game: AnyGame) -> Sequence[float]:
    """Return each side's chance, supposing that somebody wins; all are 0 at the end of a game that nobody won.

    It blocks, for as long as a solver may need, so it belongs in a worker thread.
    """
    if not (sides := len(sides_of(game))):
        return ()
    if game.over:
        winner = winning_side(game)
        return [float(side == winner) for side in range(sides)]
    forecaster = forecaster_of(game)
    running = forecaster.features()
    name = f"{game.game}-{game.rules}{forecaster.model_suffix}"
    return forecaster.chances(model_of(name).estimate(running, sides) if running else ())
