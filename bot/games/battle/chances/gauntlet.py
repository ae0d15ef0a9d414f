"""The chance of clearing a Gauntlet. It knows what each stage may hold, and not the day's route."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from math import log
from statistics import fmean

from msgspec.structs import replace

from bot.games.battle import spoils
from bot.games.battle.chances.race import Foe, Race, fight_features, foes_of, reserves
from bot.games.battle.chances.roll_outs import RollOuts
from bot.games.battle.chances.sides import PartyForecaster
from bot.games.battle.combat import EnemyState, Field, Fight
from bot.games.battle.events import Winner
from bot.games.battle.gauntlet import View
from bot.games.battle.roster import Roster
from bot.games.battle.route import Stage, outfitted, refreshed, route_of, with_respite
from bot.games.battle.twists import PLAIN, TwistedCombat
from bot.games.chances.model import Features

WORK, MODEL_WORTH = 5000, 3
MOST_FIGHTS = 2
"""How many fights may be left when roll-outs begin. Longer ones cost more, and score no better than the model."""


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

    def chances(self, estimate: Sequence[float]) -> Sequence[float]:
        if len(self.view.content.stages) - self.view.stage > MOST_FIGHTS:
            return estimate
        roll_outs = RollOuts(self.view.field.fight, WORK)
        return roll_outs.chances(partial(self._play_run, roll_outs), estimate[0], MODEL_WORTH)

    def _play_run(self, roll_outs: RollOuts, fight: Fight) -> Winner:
        """Play on from this fight, along a route that is drawn afresh."""
        view, content, roster = self.view, self.view.content, self.view.field.roster
        legs = route_of(content, roll_outs.dice.split())[view.stage :]
        self._play_fight(roll_outs, roster, fight)
        for nth, (won, coming) in enumerate(pairwise(legs)):
            if fight.winner != "party":
                break
            offer = [with_respite(one, view.twist) for one in (view.offer if nth == 0 and view.offer else won.offer)]
            field = Field(content.combat, roster, fight)
            reward = offer[spoils.choose(field, offer, len(legs) - nth - 1, content.rising_hp)]
            heroes = refreshed(roster.party, fight.heroes, reward, content.rising_hp)
            roster = replace(outfitted(roster, reward), enemies=coming.enemies)
            fight = Fight(heroes, [EnemyState(enemy.hp) for enemy in coming.enemies])
            self._combat(roll_outs, roster, fight).open()
            self._play_fight(roll_outs, roster, fight)
        return fight.winner

    def _play_fight(self, roll_outs: RollOuts, roster: Roster, fight: Fight) -> None:
        avenged = fight.enemies_fallen()  # The roster's damage already counts these.
        while fight.phase != "End":
            now = self.view.twist.avenging(roster, fight.enemies_fallen() - avenged)
            roll_outs.step(self._combat(roll_outs, now, fight))

    def _combat(self, roll_outs: RollOuts, roster: Roster, fight: Fight) -> TwistedCombat:
        field = Field(self.view.content.combat, roster, fight)
        return TwistedCombat(field, roll_outs.dice, lambda _: None, self.view.twist)
