"""How a bot fights: it removes the most danger for the time that a move costs."""

from collections.abc import Iterator

from bot.games.battle.combat import Field
from bot.games.battle.roster import Weapon

HORIZON = 60  # How long, in the queue's time, a removed danger is reckoned to stay removed.
THINKING = 8  # Added to each weight, so that a feather-light weapon is not prized for its speed alone.


def _blow(field: Field, enemy: int) -> float:
    aim = field.fight.enemies[enemy].aim
    targets = field.living_heroes() if aim is None else [aim, *field.living_heroes()]
    return sum(max(field.roster.enemies[enemy].damage - field.roster.party[one].defense, 0) for one in targets) / len(
        targets
    )


def _worth(field: Field, enemy: int, damage: float) -> float:
    """Value damage to an enemy in HP that the party will not lose."""
    hp, danger = field.fight.enemies[enemy].hp, (_blow(field, enemy) + 0.1) / field.roster.enemies[enemy].weight
    return HORIZON * danger * (1.2 if damage >= hp else max(damage, 0) / hp)


def _spells(field: Field, hero: int, staff: Weapon) -> Iterator[tuple[float, str]]:
    for name in field.castable(hero, staff):
        spell = field.laws.spells[name]
        for ally in field.living_heroes() if spell.heals else ():
            most, hp = field.roster.party[ally].hp, field.fight.heroes[ally].hp
            yield (most * spell.heals // 100 * 1.5 if hp * 2 <= most else 0), f"{name}:{ally}"
        for enemy in () if spell.heals else field.living_enemies():
            foe, fresh = field.roster.enemies[enemy], spell.effect not in field.fight.enemies[enemy].effects
            worth = _worth(field, enemy, staff.magic - foe.defense) if spell.hits else 0
            if spell.effect == "paralysed" and fresh:
                worth += spell.chance / 100 * _blow(field, enemy) * (1 if spell.hits else 0.3)
            elif spell.effect and fresh:
                tick = staff.magic // (
                    field.laws.burn_divisor if spell.effect == "burning" else field.laws.poison_divisor
                )
                worth += spell.chance / 100 * _worth(field, enemy, tick * HORIZON / foe.weight) * 0.6
            yield worth, f"{name}:{enemy}"


def _pace(weapon: Weapon) -> int:
    return weapon.weight + THINKING


def best_weapon(field: Field, hero: int, enemy: int) -> int | None:
    """Give the weapon that hurts an enemy fastest, if the hero may use any."""

    def rate(nth: int) -> tuple[float, int]:
        weapon = field.roster.weapons[nth]
        return _worth(field, enemy, weapon.damage - field.roster.enemies[enemy].defense) / _pace(weapon), weapon.damage

    return max(field.usable(hero), key=rate, default=None)


def choose(field: Field, hero: int, *, spells: bool = True) -> str:
    plans = []
    for nth in field.usable(hero):
        weapon = field.roster.weapons[nth]
        attacks = [
            (_worth(field, enemy, weapon.damage - field.roster.enemies[enemy].defense), f"attack:{enemy}")
            for enemy in field.living_enemies()
        ]
        casts = _spells(field, hero, weapon) if spells else ()
        plans += [(worth / _pace(weapon), nth, move) for worth, move in (*attacks, *casts)]
    if not plans:
        return f"attack:{field.living_enemies()[0]}"
    # Where nothing helps, a heavy weapon at least keeps the hero from taking up the table's time.
    _, nth, move = max(plans, key=lambda plan: (plan[0], field.roster.weapons[plan[1]].weight))
    return move if nth == field.fight.heroes[hero].weapon else f"equip:{nth}"
