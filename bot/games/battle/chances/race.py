"""A fight reckoned as a race: the HP that the party has, against the HP that winning will cost it."""

from collections.abc import Sequence
from math import ceil, log
from statistics import fmean
from typing import NamedTuple

from bot.games.battle.combat import Field
from bot.games.battle.roster import Enemy
from bot.games.chances.model import Features

CRAWL = 0.001
"""The damage in a unit of time of a party that can do none, which keeps every fight's length finite."""


class Foe(NamedTuple):
    """An enemy as it stands, with the time until its next turn and the HP that effects take from it on each."""

    figures: Enemy
    hp: int
    wait: int
    ticks: int = 0


class Race:
    """What these heroes do to enemies, and suffer from them, in a unit of the queue's time."""

    def __init__(self, field: Field, heroes: Sequence[int]) -> None:
        self.party = [field.roster.party[hero] for hero in heroes]
        self.arms = [[field.roster.weapons[nth] for nth in field.usable(hero)] for hero in heroes]

    def speed(self, foe: Foe) -> float:
        """Return the HP that an enemy loses, to each hero's best weapon. What a last blow wastes is not counted."""

        def rate(damage: int, weight: int) -> float:
            return foe.hp / ceil(foe.hp / damage) / weight if damage > 0 else 0

        defense = foe.figures.defense
        blows = sum(max((rate(one.damage - defense, one.weight) for one in arms), default=0) for arms in self.arms)
        return blows + foe.ticks / foe.figures.weight + CRAWL

    def blow(self, enemy: Enemy) -> float:
        return fmean(max(enemy.damage - hero.defense, 0) for hero in self.party)

    def cost(self, foes: Sequence[Foe]) -> float:
        """Return the HP that the party loses in felling them one by one, the most dangerous for its HP first."""
        tasks = [(foe.hp / self.speed(foe), self.blow(foe.figures) / foe.figures.weight, foe) for foe in foes]
        clock = lost = 0.0
        for time, danger, foe in sorted(tasks, key=lambda task: -task[1] / task[0]):
            clock += time
            lost += danger * max(clock - foe.wait + foe.figures.weight / 2, 0)
        return lost


def reserves(field: Field) -> tuple[float, float]:
    """Return the HP that the standing heroes' mana could heal, and the damage that it could add to their blows."""
    healing = harm = 0.0
    usual_hp = fmean(hero.hp for hero in field.roster.party)
    for hero in field.living_heroes():
        staves = [field.roster.weapons[nth] for nth in field.usable(hero) if field.roster.weapons[nth].kind == "Staff"]
        staff = max(staves, key=lambda one: one.magic, default=None)
        spells = [field.laws.spells[name] for name in field.castable(hero, staff)]
        if staff and spells:
            casts = [(field.fight.heroes[hero].mana // max(spell.mana, 1), spell) for spell in spells]
            healing += max(count * spell.heals for count, spell in casts) * usual_hp / 100
            harm += max(count * spell.hits for count, spell in casts) * max(staff.magic - staff.damage, 0)
    return healing, harm


def foes_of(field: Field) -> list[Foe]:
    """List the enemies who stand. One that is paralysed waits a turn longer."""
    foes = []
    for turn in field.fight.queue:
        if not turn.is_hero:
            enemy, state = field.roster.enemies[turn.who], field.fight.enemies[turn.who]
            wait = turn.due - field.fight.queue[0].due + enemy.weight * ("paralysed" in state.effects)
            foes.append(Foe(enemy, state.hp, wait, sum(state.effects.values())))
    return foes


def fight_features(field: Field) -> Features:
    """Describe the party's prospects in the fight at hand."""
    living, foes, fight = field.living_heroes(), foes_of(field), field.fight
    race, (healing, harm) = Race(field, living), reserves(field)
    hps = [fight.heroes[hero].hp for hero in living]
    hp, cost, full = sum(hps), race.cost(foes), sum(hero.hp for hero in field.roster.party)
    blow = max((race.blow(foe.figures) for foe in foes), default=0)
    turns = [turn for turn in fight.queue if turn.is_hero]
    ready = fmean(1 - (turn.due - fight.queue[0].due) / max(field.weight(True, turn.who), 1) for turn in turns)
    foe_hp = sum(foe.hp for foe in foes)
    return {
        "margin": log((hp + 1) / (cost + 1)),
        "margin_with_healing": log((hp + healing + 1) / (cost + 1)),
        "hp_to_spare": max((hp - cost) / full, -2),
        "hp": hp / full,
        "log_blows_borne": log(1 + sum(ceil(one / max(blow, 1)) for one in hps)),
        "frail": sum(one <= blow for one in hps) / len(hps),
        "evenness": min(hps) / max(hps),
        "standing": len(living) / len(fight.heroes),
        "one_in": 1 / len(living),
        "healing": healing / full,
        "magic": harm / (harm + foe_hp + 1),
        "foes": len(foes),
        "foe_hp": foe_hp / sum(enemy.hp for enemy in field.roster.enemies),
        "readiness": max(ready, -1),
    }
