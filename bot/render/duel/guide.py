"""The duel's rules, worded from the numbers in play."""

from typing import assert_never

from bot.games.duel.champions import Ability, Content, Damage, Effect, Heal, Multiply, Options, Shield, Stun
from bot.language import tr, translated, trn
from bot.render.cards import Card, Field
from bot.render.text import escape, listed

COLOUR = 0x4E8F3A


def effect_words(effect: Effect, amount: int | None = None) -> str:
    """Word an effect as it is written, or with the amount that it came to."""
    if isinstance(effect, Stun):
        return tr("the foe is stunned")
    amount = effect.amount if amount is None else amount
    match effect:
        case Multiply():
            return tr("damage ×{amount}", amount=amount)
        case Heal():
            return tr("+{amount} HP", amount=amount)
        case Shield():
            return tr("+{amount} shield", amount=amount)
        case Damage():
            return tr("{amount} damage", amount=amount)
    assert_never(effect)


def _ability(name: str, ability: Ability) -> str:
    name, effects = escape(translated(name)), listed(map(effect_words, ability.effects))
    if ability.cooldown == 1:
        return tr("**{name}**, every turn, {chance}%: {effects}", name=name, chance=ability.chance, effects=effects)
    return trn(
        "**{name}**, every {count} turn, {chance}%: {effects}",
        "**{name}**, every {count} turns, {chance}%: {effects}",
        ability.cooldown,
        name=name,
        chance=ability.chance,
        effects=effects,
    )


def rules(content: Content, options: Options) -> Card:
    """Explain the duel, with the two champions who meet in the chat."""
    fields = []
    for name, one in list(content.champions.items())[:2]:
        figures = tr(
            "{hp} HP · {shield} shield · {weapon}, {damage} damage",
            hp=one.hp,
            shield=one.shield,
            weapon=escape(translated(one.weapon)),
            damage=one.damage,
        )
        abilities = [_ability(ability, content.abilities[ability]) for ability in one.abilities]
        fields.append(Field(f"{one.emoji} {escape(translated(name))}", "\n".join([figures, *abilities])))
    text = trn(
        "Two champions fight by themselves until one falls. Each turn both try every ability "
        "that is ready, and then trade blows. The first named strikes first, and the fallen do "
        "not strike back.\nAn ability waits out its cooldown whether or not it worked. A "
        "multiplier or a stun lasts one turn, and the stunned deal no damage. Damage empties the "
        "shield before it touches HP.\nIf both stand after {count} turn, the one with more HP and "
        "shield wins.",
        "Two champions fight by themselves until one falls. Each turn both try every ability "
        "that is ready, and then trade blows. The first named strikes first, and the fallen do "
        "not strike back.\nAn ability waits out its cooldown whether or not it worked. A "
        "multiplier or a stun lasts one turn, and the stunned deal no damage. Damage empties the "
        "shield before it touches HP.\nIf both stand after {count} turns, the one with more HP "
        "and shield wins.",
        content.turns,
    )
    return Card(tr("🤺 Duel · Rules"), text, colour=COLOUR, fields=fields)
