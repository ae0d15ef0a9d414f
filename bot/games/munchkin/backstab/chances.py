"""Backstab's chances, from the public table: each player's figures, and their part in the fight at hand."""

from collections.abc import Mapping
from math import log, sqrt
from statistics import fmean

from bot.games.chances.forecaster import Forecaster
from bot.games.chances.model import Features
from bot.games.munchkin.backstab import fight
from bot.games.munchkin.backstab.gear import added_force, effects_on, force_gain
from bot.games.munchkin.backstab.state import View

HIDDEN_PER_JEER = 1
"""The force of the tricks that a jeer is taken to hide."""


class BackstabForecaster(Forecaster[View]):
    """Serves both versions of the rules. The features that only version 2 has are 0 in version 1."""

    def features(self) -> Mapping[int, Features]:
        view = self.view
        floor = view.table.floor if view.content.loot else 0
        usual = fmean(one.force for one in view.content.monsters.values() if one.floor == floor and not one.boss)
        fighting = view.table.phase in ("rivals", "hero")
        parts = self._fight() if fighting else {}
        return {
            seat: {**self._standing(seat, usual), **self._boss(seat), **parts.get(seat, {})}
            for seat in range(len(view.table.players))
        }

    def _standing(self, seat: int, usual_force: float) -> Features:
        content, table, calling = self.view.content, self.view.table, self.view.callings[seat]
        player, seats = table.players[seat], len(table.players)
        rivals = [one for other, one in enumerate(table.players) if other != seat]
        left, rival_left = content.goal - player.level, content.goal - max(one.level for one in rivals)
        # The Merchant of version 2 calls between rounds, and that of version 1 is a hero's whole turn.
        coming = table.hero + (table.phase == "merchant")
        rounds_left = content.rounds - table.round
        return {
            "loot": bool(content.loot),
            "one_in": 1 / seats,
            "levels_left": left,
            "log_levels_left": log(left),
            "last_level": left == 1,
            "rival_log_levels_left": log(rival_left),
            "lead": (rival_left - left) / sqrt(min(left, rival_left)),
            "lead_at_the_limit": (rival_left - left) / (1 + rounds_left) ** 2,
            "force": player.force - usual_force,
            "force_lead": player.force - fmean(one.force for one in rivals),
            "hp": player.hp / content.hp,
            "ghost": not player.hp,
            "potion": player.potion,
            "cursed": bool(player.curse),
            "log_purse": log(1 + player.coins / (content.wares.force.price or 1)),
            "force_for_sale": calling.force * (player.coins >= content.wares.force.price),
            "wait": (seat - coming) % seats / seats,
            "coin_class": calling.coins - 1,
            "force_class": calling.force - 1,
            "luck": sum(one.luck for one in effects_on(content, player)),
        }

    def _boss(self, seat: int) -> Features:
        content, player, name = self.view.content, self.view.table.players[seat], self.view.classes[seat]
        if not (boss := content.monsters.get(self.view.table.boss)):
            return {}
        quirk = added_force(content, name, player, boss.effects) - added_force(content, name, player)
        margin = player.force + quirk + player.boss_wounds - boss.force
        luck = sum(one.luck for one in effects_on(content, player, boss.effects))
        return {
            "boss_margin": margin,
            "boss_chance": fight.chance_of(margin, luck) / (content.goal - player.level),
        }

    def _fight(self) -> Mapping[int, Features]:
        """Describe the hero, and those who have offered help."""
        view, table, monster = self.view, self.view.table, fight.monster_of(self.view)
        hero = table.players[table.hero]
        # Until the window closes, half of those who are asked are expected to jeer.
        awaited = len(fight.asked(view)) // 2 if table.phase == "rivals" else 0
        hidden = HIDDEN_PER_JEER * (len(table.jeerers) + awaited) + fight.jeer_force(view, awaited)

        def chance(odds: fight.Odds) -> float:
            return fight.chance_of(odds.attack - odds.against - hidden, odds.luck)

        alone = chance(fight.odds(view))
        helpable = not monster.boss and (table.phase == "rivals" or bool(table.helpers))
        helped = chance(fight.odds(view, helped=helpable))
        levels, left = fight.hero_share(view).levels, view.content.goal - hero.level
        finish = helped if levels >= left else 0
        falls = fight.damage(view, table.hero) >= hero.hp and not hero.potion
        parts = {helper: self._offer(helper, (helped - alone) / len(table.helpers)) for helper in table.helpers}
        parts[table.hero] = {
            "fighting": 1,
            "progress_alone": alone * levels / left,
            "progress_helped": helped * levels / left,
            "gear_at_stake": helped * self._gear(table.hero),
            "risk": 1 - helped,
            "risk_of_falling": (1 - helped) * falls,
            "deciding": levels >= left,
            "finish": -log(1 - 0.95 * finish),
        }
        return parts

    def _offer(self, helper: int, needed: float) -> Features:
        price = self.view.table.price(helper)
        return {
            "level_asked": needed * (price == "level"),
            "gear_asked": needed * (price == "gear") * self._gear(helper),
        }

    def _gear(self, seat: int) -> int:
        """Return the force that the piece on show would add to a player."""
        content, table = self.view.content, self.view.table
        if not table.gear:
            return 0
        return max(force_gain(content, self.view.classes[seat], table.players[seat], table.gear), 0)
