"""The private card with every figure of a fight, which the table has no room for."""

from collections.abc import Sequence
from itertools import islice

from bot.games.battle.combat import Field
from bot.render.battle.figures import enemy_face, enemy_figures, icon, spell_line, weapon_figures
from bot.render.battle.names import fitted
from bot.render.look import Panel
from bot.render.text import INDENT, applicable, escape, fields_of

TURNS_FORESEEN = 8
REPEATED_NAME = 110  # In px. Each name is given in full once, and this keeps the largest set-up within a message.


def _hero(field: Field, nth: int, player: str) -> str:
    hero, now = field.roster.party[nth], field.fight.heroes[nth]
    heading = f"**{escape(hero.name)}**, {hero.calling} ({player})"
    if not now.hp:
        return f"💀 {heading} · down"
    hand = "a toy" if now.weapon is None else fitted(field.roster.weapons, REPEATED_NAME)[now.weapon]
    figures = [f"{now.hp}/{hero.hp} HP", *applicable((hero.mana, f"{now.mana} mana")), f"defense {hero.defense}"]
    holding = f"holds {hand}, weight {field.weight(True, nth)}"
    return f"\n{INDENT}".join([f"{icon(hero.calling)} {heading}", " · ".join(figures), holding])


def _enemy(field: Field, nth: int) -> str:
    enemy, now = field.roster.enemies[nth], field.fight.enemies[nth]
    if not now.hp:
        return f"💀 **{escape(enemy.name)}** · down"
    notes = [
        f"{icon(name)} {name}, {cost} a turn" if cost else f"{icon(name)} {name}" for name, cost in now.effects.items()
    ]
    if now.aim is not None:
        notes.append(f"aims at {fitted(field.roster.party, REPEATED_NAME)[now.aim]}")
    heading = f"{enemy_face(enemy)} **{escape(enemy.name)}** · {now.hp}/{enemy.hp} HP"
    return f"\n{INDENT}".join([heading, enemy_figures(enemy), *applicable((notes, " · ".join(notes)))])


def details(field: Field, players: Sequence[str]) -> Panel:
    """Return the card of a field whose names are distinct, with the escaped names of its `players`."""
    roster = field.roster
    names = fitted(roster.party + roster.enemies, REPEATED_NAME)
    order = [
        names[one.who + (0 if one.is_hero else len(roster.party))] for one in islice(field.coming(), TURNS_FORESEEN)
    ]
    weapons = [f"{icon(one.kind)} {escape(one.name)}: {weapon_figures(one)}" for one in roster.weapons]
    known = dict.fromkeys(name for hero in roster.party for name in field.laws.classes[hero.calling].spells)
    fields = [
        *fields_of("Party", [_hero(field, nth, player) for nth, player in enumerate(players)]),
        *fields_of("Enemies", [_enemy(field, nth) for nth in range(len(roster.enemies))]),
        *fields_of("Weapons", weapons),
    ]
    if known:
        fields += fields_of("Spells", [spell_line(name, field.laws.spells[name]) for name in known])
    return Panel(text="" if field.fight.phase == "End" else f"**Turns:** {' → '.join(order)}", fields=fields)
