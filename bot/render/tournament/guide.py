"""The tournament's rules and lobby, worded from the numbers in play."""

from collections import Counter

from bot.games.predictions import MOST_POINTS, STAKE
from bot.games.tournament.entry import Options, size_for
from bot.games.tournament.fighters import BRACKETS, Content, Fighter
from bot.render.cards import Button, Card, Choice, Field, Select
from bot.render.look import Lobby, Look, Panel
from bot.render.tournament.show import Show
from bot.render.tournament.words import weapon_icon

COLOUR = 0x3B6FD4
PACES = {
    "live": "each match unfolds round by round",
    "quick": "each match is posted whole",
    "instant": "a summary of each bracket, then the finals",
}


def rules(content: Content, options: Options) -> Card:
    def armoury(archetype: str) -> str:
        return "\n".join(
            f"{weapon_icon(name)} **{name}**: attack {weapon.attack}, defense {weapon.defense}; {weapon.points} points"
            for name, weapon in content.weapons.items()
            if weapon.archetype == archetype
        )

    others = f"Generated fighters roll each from 1 to {content.highest}."
    if options.fighters == "built":
        others = "Generated fighters spend the same points, at random."
    return Card(
        "📜 The tournament",
        "The long, medium and short brackets each take their own weapons, and the wild one takes any. "
        "Their champions meet in two semi-finals and a final.\n"
        "Each round both fighters roll a die for every point of attack and defense, and take the other's attack less "
        f"their own defense. **{content.knockout} damage loses**; if both fall, they start over.\n"
        "More **strength** is +1 attack, and more **reach** +1 defense. Between different kinds of weapon, more "
        "**speed** is +1 to both.",
        colour=COLOUR,
        fields=[
            *(Field(f"{archetype.title()} weapons", armoury(archetype)) for archetype in BRACKETS[:-1]),
            Field(
                "Your own fighter",
                f"`/tournament fighter` lets you spend a weapon's points on the three attributes. {others}",
            ),
            Field(
                "Predictions",
                f"Anyone can call the next match, for free. A right call pays {STAKE} divided by its chance, up to "
                f"{MOST_POINTS}. The Jester calls by attributes alone: beat him!",
            ),
        ],
    )


def lobby(draft: Lobby) -> Panel:
    size, entered = size_for(draft.options, draft.picks), Counter(pick.bracket for pick in draft.picks)
    field = f"**{4 * size} fighters**; I find the rest."
    if not draft.options.per_bracket:
        field = f"**{4 * size} fighters**, growing to fit; I find the rest."
    places = " · ".join(f"{bracket} {entered[bracket]}/{size}" for bracket in BRACKETS)
    choices = [
        Choice("own", "My weapon's bracket", "Meet only weapons of your kind", "🎯"),
        Choice("wild", "The wild bracket", "Meet any weapon", "🎲"),
    ]
    return Panel(
        text=f"{field}\n{places}\n**Pace:** {PACES[draft.pace]}.",
        rows=[Select("pick", "Choose your bracket", choices)],
        extras=[Button("fighter", "My fighter", emoji="⚒️"), Button("paces", f"Pace: {draft.pace}")],
    )


def describe(_: Lobby, fighter: Fighter) -> str:
    return f"{fighter.weapon} {'/'.join(map(str, fighter.attributes))}, {fighter.bracket}"


LOOK = Look(
    title="Tournament",
    emoji="🏰",
    colour=COLOUR,
    pitch="Enter a fighter, and call the matches.",
    players="1–256",
    minutes="5",
    tip="Your fighter fights by the dice, and one loss puts them out.\n"
    "Press a 🔮 button to call the next match. Long shots pay more.\n"
    "`/tournament fighter` lets you choose a weapon and a build.",
    command="/tournament start",
    topic="tournament",
    commentated=True,
    narrator=Show,
    rules=rules,
    lobby=lobby,
    describe=describe,
)
