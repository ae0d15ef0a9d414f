"""The chance of clearing a Gauntlet. It knows what each stage may hold, and not the day's route."""

import re
from collections.abc import Mapping
from math import log
from statistics import fmean

from bot.games.battle.chances.race import Foe, Race, fight_features, foes_of, reserves
from bot.games.battle.chances.sides import PartyForecaster
from bot.games.battle.gauntlet import View
from bot.games.battle.route import Stage
from bot.games.battle.twists import PLAIN
from bot.games.chances.model import Features


def _usual_cost(race: Race, stage: Stage) -> float:
    """Average the cost of a few of a stage's line-ups, which between them have every enemy."""
    line_ups = [[pool[nth % len(pool)] for pool in stage.pools] for nth in range(max(map(len, stage.pools)))]
    return fmean(race.cost([Foe(one, one.hp, one.weight) for one in enemies]) for enemies in line_ups)


class GauntletForecaster(PartyForecaster[View]):
    """Adds the fights and the rests to come to the fight at hand."""

    def features(self) -> Mapping[int, Features]:
        content, field, twist = self.view.content, self.view.field, self.view.twist
        ahead = content.stages[self.view.stage + 1 :]
        # The fallen get up between fights, so the whole party meets those to come.
        whole = Race(field, range(len(field.roster.party)))
        costs = [_usual_cost(whole, stage) for stage in ahead]
        now = Race(field, field.living_heroes()).cost(foes_of(field))
        full = sum(hero.hp for hero in field.roster.party)
        hp = sum(hero.hp for hero in field.fight.heroes) + reserves(field)[0]
        rest = full * (fmean([one.heals for one in content.rests] or [0]) + twist.heals) / 100
        features = {
            **fight_features(field),
            "fights_ahead": len(ahead),
            "last_fight": not ahead,
            "choosing": bool(self.view.offer),
            "run_margin": log((hp + rest * len(ahead) + 1) / (now + sum(costs) + 1)),
            "cost_ahead": log(1 + sum(costs) / full),
            "next_cost": log(1 + sum(costs[:1]) / full),
            "rest": rest / full * bool(ahead),
        }
        if twist is not PLAIN:
            # What a twist is worth is fitted, by its name, and fades as the run goes on.
            left = sum(foe.hp for foe in field.fight.enemies) / sum(foe.hp for foe in field.roster.enemies)
            features[re.sub(r"\W+", "_", f"twist {twist.name.lower()}", flags=re.ASCII)] = len(ahead) + left
        return {0: features, 1: {}}
