"""A card's one line of text, made from its effects. Each function gives a phrase, to go after a name and a colon."""

from bot.games.munchkin.backstab.cards import Calling, Content
from bot.games.munchkin.backstab.loot import BadStuff, Effects, Gear
from bot.games.munchkin.backstab.state import Player
from bot.language import later, tr, translated, trn
from bot.render.munchkin.shared import signed
from bot.render.text import applicable

_LOSSES = {"coins": later("all coins"), "tricks": later("all tricks"), "level": later("a level")} | {
    "hat": later("your hat"),
    "weapon": later("your weapon"),
    "boots": later("your boots"),
}
_SLOTS = {"hat": later("hat"), "weapon": later("weapon"), "boots": later("boots")}
SLOT_LABELS = {"hat": later("Hat"), "weapon": later("Weapon"), "boots": later("Boots")}
_NUMB = {
    "hat": later("your hat does nothing"),
    "weapon": later("your weapon does nothing"),
    "boots": later("your boots do nothing"),
}


def effects_text(effects: Effects) -> str:
    """Word a monster's quirk, a curse, or what a piece does. With no effects, give nothing."""
    aid, luck = effects.aid, effects.luck
    phrases = applicable((effects.force, tr("{force} force", force=signed(effects.force))))
    phrases += [
        tr("{calling}s get {force}", calling=translated(calling), force=signed(force))
        for calling, force in effects.suits.items()
    ]
    phrases += applicable(
        (aid, tr("help adds {aid} more", aid=aid) if aid > 0 else tr("help adds {aid} less", aid=abs(aid))),
        (effects.flee, tr("{flee} to flee", flee=signed(effects.flee))),
        (effects.armour, tr("take {armour} less damage", armour=effects.armour)),
        (luck, dice_text(luck)),
        (effects.rowdy, tr("jeers count against you")),
        (effects.numb, tr(_NUMB[effects.numb]) if effects.numb else ""),
    )
    return ", ".join(phrases)


def dice_text(luck: int) -> str:
    if luck > 0:
        return trn("roll {count} die, keep the best", "roll {count} dice, keep the best", 1 + luck)
    if luck < 0:
        return trn("roll {count} die, keep the worst", "roll {count} dice, keep the worst", 1 - luck)
    return tr("roll one die")


def blow_text(player: Player, damage: int) -> str:
    """Name what this much damage would cost a player."""
    if damage < player.hp:
        return tr("{damage} HP", damage=damage)
    return tr("the potion") if player.potion else tr("all HP 👻")


def gear_text(piece: Gear) -> str:
    """Word a piece: its slot, what it does, and its set."""
    return ", ".join(
        filter(
            None,
            [
                tr(_SLOTS[piece.slot]),
                effects_text(piece.effects),
                piece.set and tr("{set} set", set=translated(piece.set)),
            ],
        )
    )


def gear_summary(piece: Gear) -> str:
    """Return just a piece's slot and force, for a line that must be short."""
    slot = tr(_SLOTS[piece.slot])
    return f"{slot} {signed(piece.effects.force)}" if piece.effects.force else slot


def bad_text(content: Content, bad: BadStuff) -> str:
    """Name what bad stuff costs, such as "your hat" or "catch 🦵 Jelly Knees". With none, give nothing."""
    costs = [tr(_LOSSES[bad.lose])] if bad.lose else []
    costs += (
        [tr("catch {emoji} {curse}", emoji=content.curses[bad.curse].emoji, curse=translated(bad.curse))]
        if bad.curse
        else []
    )
    return ", ".join(costs)


def trick_text(content: Content, name: str, calling: Calling | None = None, level: int = 1) -> str:
    """Word a trick, at the strength that it has for a player of this class and level."""
    trick = content.tricks[name]
    if trick.effect == "curse":
        return tr("curse the hero after the fight ({effects})", effects=effects_text(content.curses[name].effects))
    power = trick.strength(calling) if calling else trick.power
    if trick.effect in ("ride", "escape") and not (power := content.trick_levels(power, level)):
        return tr("flee safely") if trick.effect == "escape" else tr("nothing, as no trick gives the last level")
    return {
        "boost": tr("monster +{power}", power=power),
        "rob": trn("steal up to {count} coin from the hero", "steal up to {count} coins from the hero", power),
        "filch": tr("steal a trick from the hero"),
        "betray": tr("looks like help; −{power} if chosen, else you keep it", power=power),
        "ride": trn("gain {count} level if the hero wins", "gain {count} levels if the hero wins", power),
        "bonus": tr("+{power} to your attack", power=power),
        "reroll": tr("the best of one more die, or cancel a bad one") if content.loot else tr("the better of two dice"),
        "mirror": tr("boosts to the monster count for you"),
        "escape": trn("flee safely and gain {count} level", "flee safely and gain {count} levels", power),
    }[trick.effect]
