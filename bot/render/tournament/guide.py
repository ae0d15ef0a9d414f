"""The tournament's rules and lobby, worded from the numbers in play."""

from collections import Counter

from bot.games.predictions import MOST_POINTS, STAKE
from bot.games.tournament.entry import Options, size_for
from bot.games.tournament.fighters import BRACKETS, Content, Fighter, bracket_name
from bot.language import later, tr, translated, trn
from bot.render.cards import Button, Card, Choice, Field, Select
from bot.render.look import Lobby, Look, Panel
from bot.render.tournament.show import Show
from bot.render.tournament.words import pace_name, weapon_icon

COLOUR = 0x3B6FD4
PACES = {
    "live": later("each match unfolds round by round"),
    "quick": later("each match is posted whole"),
    "instant": later("a summary of each bracket, then the finals"),
}


def rules(content: Content, options: Options) -> Card:
    def armoury(archetype: str) -> str:
        return "\n".join(
            f"{weapon_icon(name)} **{translated(name)}**: "
            + trn(
                "attack {attack}, defense {defense}; {count} point",
                "attack {attack}, defense {defense}; {count} points",
                weapon.points,
                attack=weapon.attack,
                defense=weapon.defense,
            )
            for name, weapon in content.weapons.items()
            if weapon.archetype == archetype
        )

    headings = {"long": tr("Long weapons"), "medium": tr("Medium weapons"), "short": tr("Short weapons")}
    others = tr("Generated fighters roll each from 1 to {highest}.", highest=content.highest)
    if options.fighters == "built":
        others = tr("Generated fighters spend the same points, at random.")
    return Card(
        tr("📜 The tournament"),
        tr(
            "The long, medium and short brackets each take their own weapons, and the wild one takes "
            "any. Their champions meet in two semi-finals and a final.\nEach round both fighters roll a "
            "die for every point of attack and defense, and take the other's attack less their own "
            "defense. **{knockout} damage loses**; if both fall, they start over.\nMore **strength** is "
            "+1 attack, and more **reach** +1 defense. Between different kinds of weapon, more **speed** "
            "is +1 to both.",
            knockout=content.knockout,
        ),
        colour=COLOUR,
        fields=[
            *(Field(headings[archetype], armoury(archetype)) for archetype in BRACKETS[:-1]),
            Field(
                tr("Your own fighter"),
                tr("`/tournament fighter` lets you spend a weapon's points on the three attributes.") + f" {others}",
            ),
            Field(
                tr("Predictions"),
                tr(
                    "Anyone can call the next match, for free. A right call pays {stake} divided by its chance, "
                    "up to {most_points}. The Jester calls by attributes alone: beat him!",
                    stake=STAKE,
                    most_points=MOST_POINTS,
                ),
            ),
        ],
    )


def lobby(draft: Lobby) -> Panel:
    size, entered = size_for(draft.options, draft.picks), Counter(pick.bracket for pick in draft.picks)
    field = trn("**{count} fighter**; I find the rest.", "**{count} fighters**; I find the rest.", 4 * size)
    if not draft.options.per_bracket:
        field = trn(
            "**{count} fighter**, growing to fit; I find the rest.",
            "**{count} fighters**, growing to fit; I find the rest.",
            4 * size,
        )
    places = " · ".join(f"{bracket_name(bracket)} {entered[bracket]}/{size}" for bracket in BRACKETS)
    choices = [
        Choice("own", tr("My weapon's bracket"), tr("Meet only weapons of your kind"), "🎯"),
        Choice("wild", tr("The wild bracket"), tr("Meet any weapon"), "🎲"),
    ]
    return Panel(
        text=f"{field}\n{places}\n" + tr("**Pace:** {meaning}.", meaning=tr(PACES[draft.pace])),
        rows=[Select("pick", tr("Choose your bracket"), choices)],
        extras=[
            Button("fighter", tr("My fighter"), emoji="⚒️"),
            Button("paces", tr("Pace: {pace}", pace=pace_name(draft.pace))),
        ],
    )


def describe(_: Lobby, fighter: Fighter) -> str:
    return f"{translated(fighter.weapon)} {'/'.join(map(str, fighter.attributes))}, {bracket_name(fighter.bracket)}"


LOOK = Look(
    title=later("Tournament"),
    emoji="🏰",
    colour=COLOUR,
    pitch=later("Enter a fighter, and call the matches."),
    players="1–256",
    minutes="5",
    tip=later(
        "Your fighter fights by the dice, and one loss puts them out.\nPress a 🔮 button to call the "
        "next match. Long shots pay more.\n`/tournament fighter` lets you choose a weapon and a build."
    ),
    command="/tournament start",
    topic="tournament",
    commentated=True,
    narrator=Show,
    rules=rules,
    lobby=lobby,
    describe=describe,
)
