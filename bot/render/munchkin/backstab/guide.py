"""Backstab's classes, wares and choices, worded from the numbers in play, for the lobby, the log and the rules."""

from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.loot import Loot
from bot.language import tr, translated, trn
from bot.render.look import Lobby, Panel
from bot.render.munchkin.shared import class_select
from bot.render.text import applicable


def gift(content: Content, name: str) -> str:
    calling = content.classes[name]
    gifts = applicable(
        (calling.coins > 1, tr("{coins}× coins from cards", coins=calling.coins)),
        (calling.healing > 1, tr("{healing}× healing", healing=calling.healing)),
        (calling.force > 1, tr("{force}× force bought", force=calling.force)),
    )
    gifts += applicable((calling.cunning, tr("fight tricks {cunning} stronger", cunning=calling.cunning)))
    gifts += [tr("ignores {card}", card=translated(card)) for card in calling.ignores]
    gifts += [
        tr("{card} tricks", card=translated(card)) for card, find in content.finds.items() if find.favours == name
    ]
    return "; ".join([*gifts, trn("starts with {count} coin", "starts with {count} coins", calling.purse)])


def stall(content: Content) -> list[str]:
    wares, classes = content.wares, content.classes.items()
    stronger = "".join(f" ({translated(name)}: +{wares.force_for(one)})" for name, one in classes if one.force > 1)
    healthier = "".join(f" ({translated(name)}: {content.revival(one)})" for name, one in classes if one.healing > 1)
    return [
        tr(
            "💪 **+{gain} force**{stronger} for {price} coins",
            gain=wares.force.gain,
            stronger=stronger,
            price=wares.force.price,
        ),
        trn(
            "🎭 **{count} trick** for {price}",
            "🎭 **{count} tricks** for {price}",
            wares.trick.gain,
            price=wares.trick.price,
        ),
        tr(
            "🧪 **a potion** for {price}, one at a time: revives you at {gain} HP{healthier}",
            price=wares.potion.price,
            gain=wares.potion.gain,
            healthier=healthier,
        ),
    ]


def rivals_choices(content: Content) -> list[str]:
    return [
        tr(
            "🤝 **Help**: usually +{help} if chosen. A win pays you your price and a trick; a loss hurts you too.",
            help=content.help,
        )
        if content.loot
        else tr(
            "🤝 **Help**: +{help} if chosen. A win pays you the loot and a trick; a loss hurts you too.",
            help=content.help,
        ),
        tr(
            "📣 **Heckle**: win {heckle} coins if the hero flees or loses, else pay them up to {heckle}.",
            heckle=content.heckle,
        ),
        tr("🎭 **Lay a trick** from **My hand**: it looks just like a heckle."),
    ]


def heros_trick(loot: Loot) -> str:
    return (
        tr("Win together, and both draw a trick.")
        if loot.team_trick
        else tr("Win alone, and the hero draws the trick.")
    )


def underdog(loot: Loot) -> str:
    return tr(
        "🐾 At a table of two, the **underdog** adds 1 force for each level behind, up to {most_underdog_force}.",
        most_underdog_force=loot.most_underdog_force,
    )


def last_door(content: Content) -> str:
    if content.doors:
        return tr(
            "At level {goal}, your open door is the boss, and the hidden door gives no levels.", goal=content.goal - 1
        )
    return tr("At level {goal}, your next draw is the boss.", goal=content.goal - 1)


def tiring(content: Content, loot: Loot) -> str:
    return tr(
        "After every turn begun at level {goal}, the boss loses {boss_wound} force against everyone.",
        goal=content.goal - 1,
        boss_wound=loot.boss_wound,
    )


def fleeing(content: Content) -> str:
    wasted = tr("It wastes laid tricks, except curses.") if content.loot else tr("It wastes laid tricks.")
    return " ".join([tr("Fleeing needs {flee}+ on the die, or costs half the damage.", flee=content.flee), wasted])


def lobby(draft: Lobby) -> Panel:
    return Panel(rows=[class_select(draft.content.classes, lambda name: gift(draft.content, name))])
