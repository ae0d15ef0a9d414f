"""The private cards for making a fighter and for weighing a pairing."""

from bot.content.text import LONGEST_NAME
from bot.games.tournament.fighters import ATTRIBUTES, Content, Fighter, builds, parse_fighter, rating
from bot.games.tournament.match import chance
from bot.render.cards import Button, Card, Choice, Field, Form, Input, Select
from bot.render.text import bar, escape, listed
from bot.render.tournament.guide import COLOUR
from bot.render.tournament.words import figures, percent, weapon_icon

Named = tuple[str, Fighter]


def fighter_card(content: Content, kept: Named | None, note: str = "") -> Card:
    weapons = []
    for name, one in content.weapons.items():
        about = f"{one.archetype}; attack {one.attack}, defense {one.defense}; {one.points} points"
        weapons.append(Choice(name, name, about, weapon_icon(name)))
    choose = Select("fighter-weapon", "Choose a weapon", weapons)
    if kept is None:
        text = "Choose a weapon to begin. The weaker the weapon, the more attribute points come with it."
        return Card("⚒️ Your fighter", text, colour=COLOUR, rows=[choose])
    name, fighter = kept
    weapon = content.weapons[fighter.weapon]
    ready = [
        Choice(f"{fighter.weapon}:{','.join(map(str, one.attributes))}", label, figures(one))
        for label, one in builds(content, fighter.weapon)
    ]
    gauges = [
        f"{bar(value, content.highest)} {key} {value}"
        for key, value in zip(ATTRIBUTES, fighter.attributes, strict=True)
    ]
    lines = [
        f"**{escape(name)}**",
        f"{weapon_icon(fighter.weapon)} {fighter.weapon}: attack {weapon.attack}, defense {weapon.defense}",
        *gauges,
        f"{sum(fighter.attributes)} of {weapon.points} points spent.",
    ]
    return Card(
        "⚒️ Your fighter",
        "\n".join(lines),
        colour=COLOUR,
        footer=note or "Saved. Join any tournament in this server to enter them.",
        rows=[
            choose,
            Select("fighter-build", "Choose a ready-made build", ready),
            [Button("fighter-form", "Name and attributes", emoji="✏️")],
        ],
    )


def fighter_form(content: Content, name: str, fighter: Fighter) -> Form:
    points = content.weapons[fighter.weapon].points
    uses = (
        "+1 attack if higher than the foe's",
        "+1 defense if higher",
        "+1 to both if higher, against another kind of weapon",
    )
    attributes = [
        Input(key, f"{key.title()}, 1 to {content.highest}", str(value), use, 4)
        for key, value, use in zip(ATTRIBUTES, fighter.attributes, uses, strict=True)
    ]
    naming = Input("name", "Name", name, longest=2 * LONGEST_NAME)
    return Form("fighter-typed", f"Spend up to {points} points", [naming, *attributes])


def odds_card(content: Content, first: Named, second: Named) -> Card:
    def side(ours: Named, theirs: Named) -> str:
        name, fighter = ours
        dice, share = rating(content, fighter, theirs[1]), chance(content, fighter, theirs[1])
        build = figures(fighter) if name == fighter.weapon else f"{fighter.weapon}; {figures(fighter)}"
        rolls = f"attack {dice.attack}, defense {dice.defense}"
        heading = f"{weapon_icon(fighter.weapon)} **{escape(name)}: {share:.2%}**"
        strength = f"{rolls}, with {listed(dice.bonuses)}" if dice.bonuses else rolls
        return "\n".join([heading, bar(round(share * 1000), 1000), build, strength])

    return Card("🎲 Exact odds", f"{side(first, second)}\n\n{side(second, first)}", colour=COLOUR)


def field_card(content: Content, named: Named) -> Card:
    """Weigh one fighter against each weapon in middling hands."""
    name, fighter = named
    foes = [parse_fighter(content, weapon) for weapon in content.weapons]
    lines = [f"{weapon_icon(foe.weapon)} {foe.weapon}: **{percent(chance(content, fighter, foe))}**" for foe in foes]
    text = f"**{escape(name)}**: {fighter.weapon}; {figures(fighter)}"
    chances = Field(f"Chance against {figures(foes[0])}", "\n".join(lines))
    return Card("🎲 Exact odds", text, colour=COLOUR, fields=[chances])
