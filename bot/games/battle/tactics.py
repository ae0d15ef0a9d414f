"""How a bot fights: it removes the most danger for the time that a move costs."""

from collections.abc import Iterator

from bot.games.battle.combat import Field
from bot.games.battle.roster import Weapon

HORIZON = 60  # How long, in the queue's time, a removed danger is reckoned to stay removed.
THINKING = 8  # Added to each weight, so that a feather-light weapon is not prized for its speed alone.


class _Threat:
    """A standing enemy, with the mean `blow` that it deals. It is worked out once for all of a choice's plans."""

    def __init__(self, field: Field, enemy: int, heroes: list[int]) -> None:
        self.nth, self.foe, self.state = enemy, field.roster.enemies[enemy], field.fight.enemies[enemy]
        targets = heroes if self.state.aim is None else [self.state.aim, *heroes]
        self.blow = sum(max(self.foe.damage - field.roster.party[one].defense, 0) for one in targets) / len(targets)
        self._danger = HORIZON * ((self.blow + 0.1) / self.foe.weight)

    def worth(self, damage: float) -> float:
        """Value damage to the enemy in HP that the party will not lose."""
        return self._danger * (1.2 if damage >= self.state.hp else max(damage, 0) / self.state.hp)


def _spells(field: Field, hero: int, staff: Weapon, threats: list[_Threat]) -> Iterator[tuple[float, str]]:
    for name in field.castable(hero, staff):
        spell = field.laws.spells[name]
        for ally in field.living_heroes() if spell.heals else ():
            most, hp = field.roster.party[ally].hp, field.fight.heroes[ally].hp
            yield (most * spell.heals // 100 * 1.5 if hp * 2 <= most else 0), f"{name}:{ally}"
        for threat in () if spell.heals else threats:
            foe, fresh = threat.foe, spell.effect not in threat.state.effects
            worth = threat.worth(staff.magic - foe.defense) if spell.hits else 0
            if spell.effect == "paralysed" and fresh:
                worth += spell.chance / 100 * threat.blow * (1 if spell.hits else 0.3)
            elif spell.effect and fresh:
                tick = staff.magic // (
                    field.laws.burn_divisor if spell.effect == "burning" else field.laws.poison_divisor
                )
                worth += spell.chance / 100 * threat.worth(tick * HORIZON / foe.weight) * 0.6
            yield worth, f"{name}:{threat.nth}"


def _pace(weapon: Weapon) -> int:
    return weapon.weight + THINKING


def best_weapon(field: Field, hero: int, enemy: int) -> int | None:
    """Return the weapon that hurts an enemy fastest, if the hero may use any."""
    threat = _Threat(field, enemy, field.living_heroes())

    def rate(nth: int) -> tuple[float, int]:
        weapon = field.roster.weapons[nth]
        return threat.worth(weapon.damage - threat.foe.defense) / _pace(weapon), weapon.damage

    return max(field.usable(hero), key=rate, default=None)


def choose(field: Field, hero: int, *, spells: bool = True) -> str:
    heroes, plans = field.living_heroes(), []
    threats = [_Threat(field, enemy, heroes) for enemy in field.living_enemies()]
    for nth in field.usable(hero):
        weapon = field.roster.weapons[nth]
        attacks = [(one.worth(weapon.damage - one.foe.defense), f"attack:{one.nth}") for one in threats]
        casts, pace = _spells(field, hero, weapon, threats) if spells else (), _pace(weapon)
        plans += [(worth / pace, nth, move) for worth, move in (*attacks, *casts)]
    if not plans:
        return f"attack:{field.living_enemies()[0]}"
    # Where nothing helps, a heavy weapon at least keeps the hero from taking up the table's time.
    _, nth, move = max(plans, key=lambda plan: (plan[0], field.roster.weapons[plan[1]].weight))
    return move if nth == field.fight.heroes[hero].weapon else f"equip:{nth}"
