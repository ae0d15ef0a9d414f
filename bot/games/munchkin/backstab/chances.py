"""Backstab's chances, from the public table: each player's figures, and their part in the fight at hand."""

from collections.abc import Iterator, Mapping
from math import log, sqrt
from statistics import fmean

from bot.games.chances.forecaster import Forecaster
from bot.games.chances.model import Features
from bot.games.munchkin.backstab import doors, fight
from bot.games.munchkin.backstab.gear import added_force, effects_on, force_gain
from bot.games.munchkin.backstab.state import View

HIDDEN_PER_JEER = 1
"""The force of the tricks that a jeer is taken to hide."""
RACE_ROUNDS = 3
"""How far ahead the turns of those who have reached the boss are followed."""


class BackstabForecaster(Forecaster[View]):
    """Serves every version of the rules. Versions 1 and 2 share a model, and version 3 has more features."""

    @property
    def model_suffix(self) -> str:
        return "" if self.view.content.doors else "-2"

    def features(self) -> Mapping[int, Features]:
        view = self.view
        floor = view.table.floor if view.content.loot else 0
        usual = fmean(one.force for one in view.content.monsters.values() if one.floor == floor and not one.boss)
        fighting = view.table.phase in ("rivals", "hero", "counter")
        parts = self._fight() if fighting else {}
        sides = {
            seat: {**self._standing(seat, usual), **self._boss(seat), **parts.get(seat, {})}
            for seat in range(len(view.table.players))
        }
        if view.content.doors:
            for seat, features in (*self._race(), *self._open_door(), *self._counter_offer()):
                sides[seat].update(features)
        return sides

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
        margin = player.force + quirk + player.boss_wounds + self.view.table.boss_fatigue - boss.force
        luck = sum(one.luck for one in effects_on(content, player, boss.effects))
        return {
            "boss_margin": margin,
            "boss_chance": fight.chance_of(margin, luck) / (content.goal - player.level),
        }

    def _race(self) -> Iterator[tuple[int, Features]]:
        """Describe those who have reached the boss, as if each fought it on every turn while it tires."""
        view, table, seats = self.view, self.view.table, len(self.view.table.players)
        fights = {seat: doors.boss_fight(view, seat) for seat in range(seats) if doors.at_boss(view, seat)}
        wins = dict.fromkeys(fights, 0.0)
        wound = view.content.loot.boss_wound if view.content.loot else 0
        spent = table.phase != "draw" and table.card != table.boss
        fatigue = wound * (spent and table.tiring)
        unbeaten = 1.0
        for turn in range(RACE_ROUNDS * seats):
            if (seat := (table.hero + spent + turn) % seats) in fights:
                odds, jeers = fight.odds(fights[seat]), seats // 2
                hidden = HIDDEN_PER_JEER * jeers + fight.jeer_force(fights[seat], jeers)
                chance = fight.chance_of(odds.attack - odds.against - hidden + fatigue, odds.luck)
                wins[seat] += unbeaten * chance
                unbeaten *= 1 - chance
                fatigue += wound
        for seat, won in wins.items():
            yield seat, {"race": won, "log_race": -log(1 - 0.95 * won)}

    def _open_door(self) -> Iterator[tuple[int, Features]]:
        """Describe a hero who has yet to choose a door."""
        if self.view.table.phase == "draw":
            shown, hero = doors.open_door(self.view), self.view.table.hero
            chance, left = fight.odds(shown).chance, shown.content.goal - shown.table.players[hero].level
            progress = chance * fight.hero_share(shown).levels / left
            yield hero, {"open_progress": progress, "open_gear": chance * self._gear(hero, shown.table.gear)}

    def _counter_offer(self) -> Iterator[tuple[int, Features]]:
        """Describe the two who are haggling, if a level is what the bidder is asked to give up."""
        table = self.view.table
        if table.phase == "counter" and table.counter and table.price(table.counter.helper) == "level":
            yield table.hero, {"level_haggled": 1}
            yield table.counter.helper, {"level_haggled": -1}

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
            "gear_at_stake": helped * self._gear(table.hero, table.gear),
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
            "gear_asked": needed * (price == "gear") * self._gear(helper, self.view.table.gear),
        }

    def _gear(self, seat: int, piece: str) -> int:
        """Return the force that a piece, if there is one, would add to a player."""
        content, table = self.view.content, self.view.table
        if not piece:
            return 0
        return max(force_gain(content, self.view.classes[seat], table.players[seat], piece), 0)
