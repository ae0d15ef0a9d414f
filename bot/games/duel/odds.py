"""The knight's chances in the one pairing whose odds are known."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from bot.games.duel.champions import Ability, Content, Multiply, Pick, Stun

_CHARGE, _STUN = Ability(60, 3, (Multiply(2),)), Ability(20, 5, (Stun(),))
_PAIRING = [("Knight", 20, 50, 5, [("Charge", _CHARGE)]), ("Orc", 60, 0, 8, [("Stun", _STUN)])]
_LAST_TURN = 9


def is_famous(content: Content, picks: Sequence[Pick]) -> bool:
    """Return whether this is the knight against the orc, in that order and with every Classic figure."""
    pairing = []
    for pick in picks:
        one = content.champions[pick.champion]
        abilities = [(name, content.abilities[name]) for name in one.abilities]
        pairing.append((pick.champion, one.hp, one.shield, one.damage, abilities))
    return pairing == _PAIRING and content.turns >= _LAST_TURN


def knights_chance(turns_played: int) -> Fraction:
    """Return his chance if every roll so far went his way: he needs all the Charges to come, and none of the Stuns."""
    needs = ((_CHARGE.cooldown, _CHARGE.chance), (_STUN.cooldown, 100 - _STUN.chance))
    rolls = [percent for every, percent in needs for turn in range(1, _LAST_TURN + 1, every) if turn > turns_played]
    return Fraction(prod(rolls), 100 ** len(rolls))
