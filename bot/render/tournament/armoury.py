"""The private cards for making a fighter and for weighing a pairing."""

from bot.content.text import LONGEST_NAME
from bot.games.tournament.fighters import (
    ATTRIBUTES,
    Content,
    Fighter,
    attribute_title,
    bracket_name,
    builds,
    parse_fighter,
    rating,
)
from bot.games.tournament.match import chance
from bot.language import tr, translated, trn
from bot.render.cards import Button, Card, Choice, Field, Form, Input, Select
from bot.render.text import bar, escape, listed
from bot.render.tournament.guide import COLOUR
from bot.render.tournament.words import attribute_name, figures, percent, weapon_icon

Named = tuple[str, Fighter]


def fighter_card(content: Content, kept: Named | None, note: str = "") -> Card:
    weapons = []
    for name, one in content.weapons.items():
        about = trn(
            "{kind}; attack {attack}, defense {defense}; {count} point",
            "{kind}; attack {attack}, defense {defense}; {count} points",
            one.points,
            kind=bracket_name(one.archetype),
            attack=one.attack,
            defense=one.defense,
        )
        weapons.append(Choice(name, translated(name), about, weapon_icon(name)))
    choose = Select("fighter-weapon", tr("Choose a weapon"), weapons)
    if kept is None:
        text = tr("Choose a weapon to begin. The weaker the weapon, the more attribute points come with it.")
        return Card(tr("⚒️ Your fighter"), text, colour=COLOUR, rows=[choose])
    name, fighter = kept
    weapon = content.weapons[fighter.weapon]
    ready = [
        Choice(f"{fighter.weapon}:{','.join(map(str, one.attributes))}", label, figures(one))
        for label, one in builds(content, fighter.weapon)
    ]
    gauges = [
        f"{bar(value, content.highest)} {attribute_name(key)} {value}"
        for key, value in zip(ATTRIBUTES, fighter.attributes, strict=True)
    ]
    lines = [
        f"**{escape(name)}**",
        tr(
            "{icon} {weapon}: attack {attack}, defense {defense}",
            icon=weapon_icon(fighter.weapon),
            weapon=translated(fighter.weapon),
            attack=weapon.attack,
            defense=weapon.defense,
        ),
        *gauges,
        trn(
            "{spent} of {count} point spent.",
            "{spent} of {count} points spent.",
            weapon.points,
            spent=sum(fighter.attributes),
        ),
    ]
    return Card(
        tr("⚒️ Your fighter"),
        "\n".join(lines),
        colour=COLOUR,
        footer=note or tr("Saved. Join any tournament in this server to enter them."),
        rows=[
            choose,
            Select("fighter-build", tr("Choose a ready-made build"), ready),
            [Button("fighter-form", tr("Name and attributes"), emoji="✏️")],
        ],
    )


def fighter_form(content: Content, name: str, fighter: Fighter) -> Form:
    points = content.weapons[fighter.weapon].points
    uses = (
        tr("+1 attack if higher than the foe's"),
        tr("+1 defense if higher"),
        tr("+1 to both if higher, against another kind of weapon"),
    )
    attributes = [
        Input(
            key,
            tr("{attribute}, 1 to {highest}", attribute=attribute_title(key), highest=content.highest),
            str(value),
            use,
            4,
        )
        for key, value, use in zip(ATTRIBUTES, fighter.attributes, uses, strict=True)
    ]
    naming = Input("name", tr("Name"), name, longest=2 * LONGEST_NAME)
    return Form(
        "fighter-typed", trn("Spend up to {count} point", "Spend up to {count} points", points), [naming, *attributes]
    )


def odds_card(content: Content, first: Named, second: Named) -> Card:
    def side(ours: Named, theirs: Named) -> str:
        name, fighter = ours
        dice, share = rating(content, fighter, theirs[1]), chance(content, fighter, theirs[1])
        build = (
            figures(fighter)
            if name == translated(fighter.weapon)
            else f"{translated(fighter.weapon)}; {figures(fighter)}"
        )
        rolls = tr("attack {attack}, defense {defense}", attack=dice.attack, defense=dice.defense)
        heading = f"{weapon_icon(fighter.weapon)} **{escape(name)}: {share:.2%}**"
        strength = (
            tr("{rolls}, with {bonuses}", rolls=rolls, bonuses=listed(map(attribute_name, dice.bonuses)))
            if dice.bonuses
            else rolls
        )
        return "\n".join([heading, bar(round(share * 1000), 1000), build, strength])

    return Card(tr("🎲 Exact odds"), f"{side(first, second)}\n\n{side(second, first)}", colour=COLOUR)


def field_card(content: Content, named: Named) -> Card:
    """Weigh one fighter against each weapon in middling hands."""
    name, fighter = named
    foes = [parse_fighter(content, weapon) for weapon in content.weapons]
    lines = [
        f"{weapon_icon(foe.weapon)} {translated(foe.weapon)}: **{percent(chance(content, fighter, foe))}**"
        for foe in foes
    ]
    text = f"**{escape(name)}**: {translated(fighter.weapon)}; {figures(fighter)}"
    chances = Field(tr("Chance against {figures}", figures=figures(foes[0])), "\n".join(lines))
    return Card(tr("🎲 Exact odds"), text, colour=COLOUR, fields=[chances])
