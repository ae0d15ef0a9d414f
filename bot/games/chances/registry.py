"""The forecaster of every ruleset whose players have decisions to make."""

from typing import Any

from bot.games.battle.chances.classic import BattleForecaster
from bot.games.battle.chances.gauntlet import GauntletForecaster
from bot.games.chances.forecaster import Forecaster
from bot.games.duel.chances import ShowdownForecaster
from bot.games.game import AnyGame
from bot.games.munchkin.backstab.chances import BackstabForecaster
from bot.games.munchkin.chances import ClassicForecaster

FORECASTERS: dict[tuple[str, str], type[Forecaster[Any]]] = {
    ("munchkin", "classic"): ClassicForecaster,
    ("munchkin", "backstab"): BackstabForecaster,
    ("battle", "classic"): BattleForecaster,
    ("battle", "gauntlet"): GauntletForecaster,
    ("duel", "showdown"): ShowdownForecaster,
}


def forecaster_of(game: AnyGame) -> Forecaster[Any]:
    return FORECASTERS[game.game, game.rules](game.view(None), game.options, game.picks)
