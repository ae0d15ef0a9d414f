"""The private card with every figure of a fight, which the table has no room for."""

from collections.abc import Sequence
from itertools import islice

from bot.games.battle.combat import Field
from bot.games.battle.terms import term
from bot.language import tr
from bot.render.battle.board import threat
from bot.render.battle.figures import enemy_face, enemy_figures, icon, spell_line, weapon_figures
from bot.render.battle.names import fitted, shown
from bot.render.look import Panel
from bot.render.text import INDENT, applicable, escape, fields_of

TURNS_FORESEEN = 8
REPEATED_NAME = 110  # In px. Each name is given in full once, and this keeps the largest set-up within a message.


def _hero(field: Field, nth: int, player: str) -> str:
    hero, now = field.roster.party[nth], field.fight.heroes[nth]
    heading = f"**{escape(shown(hero.name))}**, {term(hero.calling)} ({player})"
    if not now.hp:
        return tr("💀 {heading} · down", heading=heading)
    hand = tr("a toy") if now.weapon is None else fitted(field.roster.weapons, REPEATED_NAME)[now.weapon]
    figures = [
        tr("{hp}/{hp2} HP", hp=now.hp, hp2=hero.hp),
        *applicable((hero.mana, tr("{mana} mana", mana=now.mana))),
        tr("defense {defense}", defense=hero.defense),
    ]
    holding = tr("holds {hand}, weight {weight}", hand=hand, weight=field.weight(True, nth))
    return f"\n{INDENT}".join([f"{icon(hero.calling)} {heading}", " · ".join(figures), holding])


def _enemy(field: Field, nth: int) -> str:
    enemy, now = field.roster.enemies[nth], field.fight.enemies[nth]
    if not now.hp:
        return tr("💀 **{shown}** · down", shown=escape(shown(enemy.name)))
    notes = [
        tr("{icon} {term}, {cost} a turn", icon=icon(name), term=term(name), cost=cost)
        if cost
        else f"{icon(name)} {term(name)}"
        for name, cost in now.effects.items()
    ]
    if now.aim is not None:
        notes.append(tr("aims at {fitted}", fitted=fitted(field.roster.party, REPEATED_NAME)[now.aim]))
    heading = tr(
        "{enemy_face} **{shown}** · {hp}/{hp2} HP",
        enemy_face=enemy_face(enemy),
        shown=escape(shown(enemy.name)),
        hp=now.hp,
        hp2=enemy.hp,
    )
    return f"\n{INDENT}".join([heading, enemy_figures(enemy), *applicable((notes, " · ".join(notes)))])


def details(field: Field, players: Sequence[str]) -> Panel:
    """Return the card of a field whose names are distinct, with the escaped names of its `players`."""
    roster = field.roster
    names = fitted(roster.party + roster.enemies, REPEATED_NAME)
    order = [
        names[one.who + (0 if one.is_hero else len(roster.party))] for one in islice(field.coming(), TURNS_FORESEEN)
    ]
    weapons = [f"{icon(one.kind)} {escape(shown(one.name))}: {weapon_figures(one)}" for one in roster.weapons]
    known = dict.fromkeys(name for hero in roster.party for name in field.laws.classes[hero.calling].spells)
    fields = [
        *fields_of(tr("Party"), [_hero(field, nth, player) for nth, player in enumerate(players)]),
        *fields_of(tr("Enemies"), [_enemy(field, nth) for nth in range(len(roster.enemies))]),
        *fields_of(tr("Weapons"), weapons),
    ]
    if known:
        fields += fields_of(tr("Spells"), [spell_line(name, field.laws.spells[name]) for name in known])
    if field.fight.phase == "End":
        return Panel(fields=fields)
    turns = tr("**Turns:** {join}", join=" → ".join(order))
    return Panel(text=f"{turns}\n{threat(field)}" if field.living_enemies() else turns, fields=fields)
