"""How a bot picks a reward: by the HP that it gives now, or is reckoned to save in the fights to come."""

from collections.abc import Sequence

from bot.games.battle.combat import Field
from bot.games.battle.roster import Roster
from bot.games.battle.route import Reward, outfitted, refreshed

HP_A_FIGHT = 45  # What a fight costs a party, which falls as its blows get faster.
BLOWS_A_FIGHT = 7
ENEMY_DEFENSE = 2
HP_A_MANA = 0.1


def _force(field: Field, roster: Roster) -> float:
    """Add up each hero's damage in a unit of time, with the best weapon for it."""
    rates = [(one.kind, max(one.damage - ENEMY_DEFENSE, one.magic / 2, 1) / one.weight) for one in roster.weapons]
    return sum(
        max((rate for kind, rate in rates if kind in field.laws.classes[hero.calling].weapons), default=0.01)
        for hero in roster.party
    )


def choose(field: Field, offer: Sequence[Reward], fights_left: int, rising_hp: int) -> int:
    def worth(nth: int) -> float:
        reward, roster = offer[nth], field.roster
        heroes = refreshed(roster.party, field.fight.heroes, reward, rising_hp)
        faster = 1 - _force(field, roster) / _force(field, outfitted(roster, reward))
        saved = HP_A_FIGHT * faster + BLOWS_A_FIGHT * reward.defense
        return sum(one.hp + HP_A_MANA * one.mana for one in heroes) + fights_left * saved

    return max(range(len(offer)), key=worth)
