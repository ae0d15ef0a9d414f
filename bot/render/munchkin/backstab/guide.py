"""Backstab's rules, tricks and lobby, worded from the numbers in play."""

from bot.games.munchkin.backstab.cards import Calling, Content, Find, Monster, Options, Trick
from bot.render.cards import Card, Field
from bot.render.look import Lobby, Panel
from bot.render.munchkin.shared import COLOUR, class_select, find_effects, icon
from bot.render.text import applicable, counted, fields_of, listed


def gift(content: Content, name: str) -> str:
    calling = content.classes[name]
    factors = (("coins from cards", calling.coins), ("healing", calling.healing), ("force bought", calling.force))
    gifts = [f"{factor}× {what}" for what, factor in factors if factor > 1]
    gifts += applicable((calling.cunning, f"fight tricks {calling.cunning} stronger"))
    gifts += [f"ignores {card}" for card in calling.ignores]
    gifts += [f"{card} tricks" for card, find in content.finds.items() if find.favours == name]
    return "; ".join([*gifts, f"starts with {calling.purse} coins"])


def effect_of(trick: Trick, calling: Calling | None = None) -> str:
    power = trick.strength(calling) if calling else trick.power
    return {
        "boost": f"monster +{power}",
        "rob": f"steal {counted(power, 'coin')} from the hero",
        "filch": "steal a trick from the hero",
        "betray": f"looks like help; −{power} if chosen, else you keep it",
        "ride": f"gain {counted(power, 'level')} if the hero wins",
        "bonus": f"+{power} to your attack",
        "reroll": "the better of two dice",
        "mirror": "boosts to the monster count for you",
        "escape": f"flee safely and gain {counted(power, 'level')}",
    }[trick.effect]


def stakes(monster: Monster) -> str:
    return f"win {counted(monster.levels, 'level')} and {counted(monster.loot, 'coin')}, or lose {monster.damage} HP"


def stall(content: Content) -> list[str]:
    wares, classes = content.wares, content.classes.items()
    stronger = "".join(f" ({name}: +{wares.force.gain * one.force})" for name, one in classes if one.force > 1)
    healthier = "".join(
        f" ({name}: {min(wares.potion.gain * one.healing, content.hp)})" for name, one in classes if one.healing > 1
    )
    return [
        f"💪 **+{wares.force.gain} force**{stronger} for {wares.force.price} coins",
        f"🎭 **{counted(wares.trick.gain, 'trick')}** for {wares.trick.price}",
        f"🧪 **a potion** for {wares.potion.price}, one at a time: revives you at {wares.potion.gain} HP{healthier}",
    ]


def rivals_choices(content: Content) -> list[str]:
    return [
        f"🤝 **Help**: +{content.help} if chosen. A win pays you the loot and a trick; a loss hurts you too.",
        f"📣 **Heckle**: win {content.heckle} coins if the hero flees or loses, else pay them {content.heckle}.",
        "🎭 **Lay a trick** from **My hand**: it looks just like a heckle.",
    ]


def fleeing(content: Content) -> str:
    return f"Fleeing needs {content.flee}+ on the die, or costs half the damage. It wastes laid tricks."


def _find(find: Find) -> str:
    tricks = counted(find.tricks, "trick")
    drawn = applicable((find.tricks, f"{tricks} for a {find.favours}" if find.favours else tricks))
    return listed(find_effects(find.coins, find.damage, find.heal) + drawn)


def rules(content: Content, _: Options) -> Card:
    def tricks(*, own: bool) -> list[str]:
        return [
            f"{icon(name)} **{name}**: {effect_of(trick)}" for name, trick in content.tricks.items() if trick.own == own
        ]

    monsters = [
        f"{icon(name)} **{name}** ×{monster.copies}: force {monster.force}; {stakes(monster)}"
        for name, monster in content.monsters.items()
    ]
    finds = [f"{icon(name)} **{name}** ×{find.copies}: {_find(find)}" for name, find in content.finds.items()]
    fight = [
        f"Rivals have {content.window} seconds to pass or, in secret:",
        *rivals_choices(content),
        "The hero then fights alone, takes one helper or flees, and may add a trick.",
        f"**Force + one die must top the monster.** A beaten hero draws a trick. {fleeing(content)}",
    ]
    return Card(
        "📜 Munchkin: Backstab",
        f"Draw a card each turn. **The first to level {content.goal} wins**; after round {content.rounds}, the highest "
        "level does, then most coins, most HP and the later seat.\n"
        f"You start with force {content.force} ({content.force + content.pair_force} at a table of two), "
        f"{content.hp} HP and {counted(content.first_tricks, 'secret trick')}. "
        f"A hand holds {content.most_tricks}, and drops its oldest for a new one. No trick gives the last level.\n"
        f"At 0 HP you lose {counted(content.fall, 'level')}, draw a trick and are a 👻 ghost, who still heckles and "
        f"lays tricks. Your next turn is spent rising at {content.rise} HP.",
        colour=COLOUR,
        fields=[
            Field("A fight", "\n".join(fight)),
            *fields_of("Classes", [f"{icon(name)} **{name}**: {gift(content, name)}" for name in content.classes]),
            *fields_of("Monsters", monsters),
            *fields_of(f"Merchant ×{content.merchants}: everyone may buy one", stall(content)),
            *fields_of("Other cards", finds),
            *fields_of("Tricks for a rival's fight", tricks(own=False)),
            *fields_of("Tricks for your own", tricks(own=True)),
        ],
    )


def lobby(draft: Lobby) -> Panel:
    return Panel(rows=[class_select(draft.content.classes, lambda name: gift(draft.content, name))])
