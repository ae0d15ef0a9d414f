"""A Classic battle's chances, from the model and from roll-outs of the fight."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.games.battle.chances.race import fight_features
from bot.games.battle.chances.roll_outs import RollOuts
from bot.games.battle.chances.sides import PartyForecaster
from bot.games.battle.combat import Combat, Field, Fight
from bot.games.battle.events import Winner
from bot.games.chances.model import Features

WORK, MODEL_WORTH = 4000, 8


class BattleForecaster(PartyForecaster[Field]):
    """All of a battle is public, so its roll-outs start from the fight itself."""

    def features(self) -> Mapping[int, Features]:
        return {0: fight_features(self.view), 1: {}}

    def chances(self, estimate: Sequence[float]) -> Sequence[float]:
        roll_outs = RollOuts(self.view.fight, WORK)

        def play_out(fight: Fight) -> Winner:
            combat = Combat(replace(self.view, fight=fight), roll_outs.dice, lambda _: None)
            while fight.phase != "End":
                roll_outs.step(combat)
            return fight.winner

        return roll_outs.chances(play_out, estimate[0], MODEL_WORTH)
