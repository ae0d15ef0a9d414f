"""A card's one line of text, made from its effects. Each function gives a phrase, to go after a name and a colon."""

from bot.games.munchkin.backstab.cards import Calling, Content
from bot.games.munchkin.backstab.loot import BadStuff, Effects, Gear
from bot.games.munchkin.backstab.state import Player
from bot.render.munchkin.shared import signed
from bot.render.text import applicable, counted

_LOSSES = {"coins": "all coins", "tricks": "all tricks", "level": "a level"}


def effects_text(effects: Effects) -> str:
    """Word a monster's quirk, a curse, or what a piece does. With no effects, give nothing."""
    aid, luck = effects.aid, effects.luck
    phrases = applicable((effects.force, f"{signed(effects.force)} force"))
    phrases += [f"{calling}s get {signed(force)}" for calling, force in effects.suits.items()]
    phrases += applicable(
        (aid, f"help adds {abs(aid)} {'more' if aid > 0 else 'less'}"),
        (effects.flee, f"{signed(effects.flee)} to flee"),
        (effects.armour, f"take {effects.armour} less damage"),
        (luck, dice_text(luck)),
        (effects.rowdy, "jeers count against you"),
        (effects.numb, f"your {effects.numb} {'do' if effects.numb == 'boots' else 'does'} nothing"),
    )
    return ", ".join(phrases)


def dice_text(luck: int) -> str:
    return f"roll {1 + abs(luck)} dice, keep the {'best' if luck > 0 else 'worst'}" if luck else "roll one die"


def blow_text(player: Player, damage: int) -> str:
    """Name what this much damage would cost a player."""
    if damage < player.hp:
        return f"{damage} HP"
    return "the potion" if player.potion else "all HP 👻"


def gear_text(piece: Gear) -> str:
    """Word a piece: its slot, what it does, and its set."""
    return ", ".join(filter(None, [piece.slot, effects_text(piece.effects), piece.set and f"{piece.set} set"]))


def gear_summary(piece: Gear) -> str:
    """Return just a piece's slot and force, for a line that must be short."""
    return f"{piece.slot} {signed(piece.effects.force)}" if piece.effects.force else piece.slot


def bad_text(content: Content, bad: BadStuff) -> str:
    """Name what bad stuff costs, such as "your hat" or "catch 🦵 Jelly Knees". With none, give nothing."""
    costs = [_LOSSES.get(bad.lose, f"your {bad.lose}")] if bad.lose else []
    costs += [f"catch {content.curses[bad.curse].emoji} {bad.curse}"] if bad.curse else []
    return ", ".join(costs)


def trick_text(content: Content, name: str, calling: Calling | None = None, level: int = 1) -> str:
    """Word a trick, at the strength that it has for a player of this class and level."""
    trick = content.tricks[name]
    if trick.effect == "curse":
        return f"curse the hero after the fight ({effects_text(content.curses[name].effects)})"
    power = trick.strength(calling) if calling else trick.power
    if trick.effect in ("ride", "escape") and not (power := content.trick_levels(power, level)):
        return "flee safely" if trick.effect == "escape" else "nothing, as no trick gives the last level"
    return {
        "boost": f"monster +{power}",
        "rob": f"steal up to {counted(power, 'coin')} from the hero",
        "filch": "steal a trick from the hero",
        "betray": f"looks like help; −{power} if chosen, else you keep it",
        "ride": f"gain {counted(power, 'level')} if the hero wins",
        "bonus": f"+{power} to your attack",
        "reroll": "the best of one more die, or cancel a bad one" if content.loot else "the better of two dice",
        "mirror": "boosts to the monster count for you",
        "escape": f"flee safely and gain {counted(power, 'level')}",
    }[trick.effect]
