"""The signs and figures of heroes, enemies, weapons and spells, as every card shows them."""

from typing import NamedTuple

from bot.games.battle.roster import Enemy, Spell, Weapon
from bot.render.art import face
from bot.render.regalia import Arms
from bot.render.text import applicable, listed

COLOUR = 0x2E9E6B
_ICONS = {
    "Knight": "🛡️", "Engineer": "🔧", "Thief": "🗝️", "Black Mage": "🔮", "White Mage": "✨", "Sword": "🗡️", "Axe": "🪓",
    "Knife": "🔪", "Staff": "🪄", "Bow": "🏹", "thunder": "⚡", "fire": "🔥", "cure": "💚", "venom": "🐍",
    "paralyze": "💫", "burning": "🔥", "poisoned": "🐍", "paralysed": "💫",
}  # fmt: skip


class Figure(NamedTuple):
    """One fighter with `hp` of `most` hit points, and a fallback to show if the font cannot draw the name."""

    name: str
    fallback: str
    caption: str
    hp: int
    most: int
    effects: tuple[str, ...] = ()
    arms: Arms | None = None


def icon(name: str) -> str:
    return _ICONS.get(name, "✨")


def enemy_face(enemy: Enemy) -> str:
    return face("battle", enemy.name)


def weapon_figures(weapon: Weapon) -> str:
    figures = f"damage {weapon.damage}, weight {weapon.weight}"
    return f"{figures}, magic {weapon.magic}" if weapon.kind == "Staff" else figures


def enemy_figures(enemy: Enemy) -> str:
    return f"damage {enemy.damage} · defense {enemy.defense} · weight {enemy.weight}"


def spell_line(name: str, spell: Spell) -> str:
    parts = applicable(
        (spell.hits, "hits with the staff's magic"),
        (spell.heals, f"heals {spell.heals}% of full HP"),
        (spell.effect and spell.chance >= 100, f"leaves the target {spell.effect}"),
        (spell.effect and spell.chance < 100, f"leaves the target {spell.effect} {spell.chance}% of the time"),
    )
    return f"{icon(name)} **{name.title()}**, {spell.mana} mana: {listed(parts)}"
