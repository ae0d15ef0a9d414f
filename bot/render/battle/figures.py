"""The signs and figures of heroes, enemies, weapons and spells, as every card shows them."""

from typing import NamedTuple

from bot.games.battle.roster import Enemy, Spell, Weapon
from bot.games.battle.terms import term
from bot.language import tr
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
    figures = tr("damage {damage}, weight {weight}", damage=weapon.damage, weight=weapon.weight)
    return tr("{figures}, magic {magic}", figures=figures, magic=weapon.magic) if weapon.kind == "Staff" else figures


def enemy_figures(enemy: Enemy) -> str:
    return tr(
        "damage {damage} · defense {defense} · weight {weight}",
        damage=enemy.damage,
        defense=enemy.defense,
        weight=enemy.weight,
    )


def spell_line(name: str, spell: Spell) -> str:
    parts = applicable(
        (spell.hits, tr("hits with the staff's magic")),
        (spell.heals, tr("heals {heals}% of full HP", heals=spell.heals)),
        (spell.effect and spell.chance >= 100, tr("leaves the target {term}", term=term(spell.effect or ""))),
        (
            spell.effect and spell.chance < 100,
            tr("leaves the target {term} {chance}% of the time", term=term(spell.effect or ""), chance=spell.chance),
        ),
    )
    return tr(
        "{icon} **{term}**, {mana} mana: {parts}",
        icon=icon(name),
        term=term(name),
        mana=spell.mana,
        parts=listed(parts),
    )
