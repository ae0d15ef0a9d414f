"""The duel's rules, worded from the numbers in play."""

from typing import assert_never

from bot.games.duel.champions import Ability, Content, Damage, Effect, Heal, Multiply, Options, Shield, Stun
from bot.render.cards import Card, Field
from bot.render.text import counted, escape, listed

COLOUR = 0x4E8F3A


def effect_words(effect: Effect, amount: int | None = None) -> str:
    """Word an effect as it is written, or with the amount that it came to."""
    if isinstance(effect, Stun):
        return "the foe is stunned"
    amount = effect.amount if amount is None else amount
    match effect:
        case Multiply():
            return f"damage ×{amount}"
        case Heal():
            return f"+{amount} HP"
        case Shield():
            return f"+{amount} shield"
        case Damage():
            return f"{amount} damage"
    assert_never(effect)


def _ability(name: str, ability: Ability) -> str:
    often = "every turn" if ability.cooldown == 1 else f"every {ability.cooldown} turns"
    return f"**{escape(name)}**, {often}, {ability.chance}%: {listed(map(effect_words, ability.effects))}"


def rules(content: Content, options: Options) -> Card:
    """Explain the duel, with the two champions who meet in the chat."""
    fields = []
    for name, one in list(content.champions.items())[:2]:
        figures = f"{one.hp} HP · {one.shield} shield · {escape(one.weapon)}, {one.damage} damage"
        abilities = [_ability(ability, content.abilities[ability]) for ability in one.abilities]
        fields.append(Field(f"{one.emoji} {escape(name)}", "\n".join([figures, *abilities])))
    text = (
        "Two champions fight by themselves until one falls. Each turn both try every ability that is ready, "
        "and then trade blows. The first named strikes first, and the fallen do not strike back.\n"
        "An ability waits out its cooldown whether or not it worked. A multiplier or a stun lasts one turn, "
        "and the stunned deal no damage. Damage empties the shield before it touches HP.\n"
        f"If both stand after {counted(content.turns, 'turn')}, the one with more HP and shield wins."
    )
    return Card("🤺 Duel · Rules", text, colour=COLOUR, fields=fields)
