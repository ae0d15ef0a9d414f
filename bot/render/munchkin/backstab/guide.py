"""Backstab's classes, wares and choices, worded from the numbers in play, for the lobby, the log and the rules."""

from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.loot import Loot
from bot.render.look import Lobby, Panel
from bot.render.munchkin.shared import class_select
from bot.render.text import applicable, counted


def gift(content: Content, name: str) -> str:
    calling = content.classes[name]
    factors = (("coins from cards", calling.coins), ("healing", calling.healing), ("force bought", calling.force))
    gifts = [f"{factor}× {what}" for what, factor in factors if factor > 1]
    gifts += applicable((calling.cunning, f"fight tricks {calling.cunning} stronger"))
    gifts += [f"ignores {card}" for card in calling.ignores]
    gifts += [f"{card} tricks" for card, find in content.finds.items() if find.favours == name]
    return "; ".join([*gifts, f"starts with {calling.purse} coins"])


def stall(content: Content) -> list[str]:
    wares, classes = content.wares, content.classes.items()
    stronger = "".join(f" ({name}: +{wares.force_for(one)})" for name, one in classes if one.force > 1)
    healthier = "".join(f" ({name}: {content.revival(one)})" for name, one in classes if one.healing > 1)
    return [
        f"💪 **+{wares.force.gain} force**{stronger} for {wares.force.price} coins",
        f"🎭 **{counted(wares.trick.gain, 'trick')}** for {wares.trick.price}",
        f"🧪 **a potion** for {wares.potion.price}, one at a time: revives you at {wares.potion.gain} HP{healthier}",
    ]


def rivals_choices(content: Content) -> list[str]:
    pay = "your price" if content.loot else "the loot"
    aid = f"usually +{content.help}" if content.loot else f"+{content.help}"
    return [
        f"🤝 **Help**: {aid} if chosen. A win pays you {pay} and a trick; a loss hurts you too.",
        f"📣 **Heckle**: win {content.heckle} coins if the hero flees or loses, else pay them up to {content.heckle}.",
        "🎭 **Lay a trick** from **My hand**: it looks just like a heckle.",
    ]


def heros_trick(loot: Loot) -> str:
    return "Win together, and both draw a trick." if loot.team_trick else "Win alone, and the hero draws the trick."


def underdog(loot: Loot) -> str:
    return (
        f"🐾 At a table of two, the **underdog** adds 1 force for each level behind, up to {loot.most_underdog_force}."
    )


def last_door(content: Content) -> str:
    if content.doors:
        return f"At level {content.goal - 1}, your open door is the boss, and the hidden door gives no levels."
    return f"At level {content.goal - 1}, your next draw is the boss."


def tiring(content: Content, loot: Loot) -> str:
    return (
        f"After every turn begun at level {content.goal - 1}, the boss loses {loot.boss_wound} force against everyone."
    )


def fleeing(content: Content) -> str:
    wasted = "laid tricks, except curses" if content.loot else "laid tricks"
    return f"Fleeing needs {content.flee}+ on the die, or costs half the damage. It wastes {wasted}."


def lobby(draft: Lobby) -> Panel:
    return Panel(rows=[class_select(draft.content.classes, lambda name: gift(draft.content, name))])
