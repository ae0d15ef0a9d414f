"""The private card and the forms with which a host builds a set-up."""

import zlib
from typing import Any, get_args

import msgspec

from bot.content.battle.setup import KEYS, label
from bot.content.text import LONGEST_NAME
from bot.games.battle.classic import Content
from bot.games.battle.roster import MOST, RANGES, Enemy, Hero, Kind, Laws, Roster, Weapon
from bot.games.battle.terms import term
from bot.language import later, tr
from bot.render.battle.figures import COLOUR, enemy_face, enemy_figures, icon, weapon_figures
from bot.render.battle.guide import counters, hero_figures
from bot.render.battle.names import told_apart
from bot.render.cards import BLUE, Button, Card, Choice, Form, Input, Row, Select
from bot.render.text import escape, fields_of

_ONLY = {"mana": later("Mages only"), "magic": later("Staffs only")}
_TITLES = {"party": later("Party"), "enemies": later("Enemies"), "weapons": later("Weapons")}
_ADD = {"party": later("Add hero"), "enemies": later("Add enemy"), "weapons": later("Add weapon")}
_EDIT = {"party": later("Edit hero"), "enemies": later("Edit enemy"), "weapons": later("Edit weapon")}
_NEW = {"party": later("New hero"), "enemies": later("New enemy"), "weapons": later("New weapon")}
_PRESETS = {"default": later("The default set-up"), "hard": later("The hard set-up")}


def _summary(entry: Hero | Enemy | Weapon) -> tuple[str, str]:
    if isinstance(entry, Hero):
        return icon(entry.calling), hero_figures(entry)
    if isinstance(entry, Enemy):
        return enemy_face(entry), tr("{hp} HP · {enemy_figures}", hp=entry.hp, enemy_figures=enemy_figures(entry))
    return icon(entry.kind), f"{term(entry.kind)}, {weapon_figures(entry)}"


def address(nth: int, entry: object) -> str:
    """Name an entry by its place and its figures, so that a card that is out of date cannot change a neighbour."""
    return f"{nth}-{zlib.crc32(msgspec.json.encode(entry)):x}"


def workshop_card(session_id: int, content: Content, roster: Roster, *, editable: bool) -> Card:
    fields, choices, shown = [], [], told_apart(roster)
    for part in MOST:
        lines = []
        for nth, entry in enumerate(getattr(roster, part)):
            sign, figures = _summary(entry)
            name = getattr(shown, part)[nth].name
            lines.append(f"{sign} **{escape(name)}**: {figures}")
            choices.append(Choice(f"{part}:{address(nth, entry)}", name, figures, sign))
        fields += fields_of(tr(_TITLES[part]), lines or [tr("None yet.")])
    rows: list[Row] = []
    if editable:
        adds = [
            Button(f"setup-form:{part}:", tr(_ADD[part]), BLUE, disabled=len(getattr(roster, part)) >= MOST[part])
            for part in MOST
        ]
        presets = [Choice(name, tr(_PRESETS.get(name, name))) for name in content.presets] + [
            Choice("-", tr("Nothing"))
        ]
        rows.append(adds)
        if choices:
            rows += [Select("setup-form", tr("Edit one"), choices), Select("setup-remove", tr("Remove one"), choices)]
        rows.append(Select("setup-preset", tr("Start again from…"), presets))
    rows.append([Button("setup-file", tr("Download"), emoji="💾", disabled=not choices)])
    return Card(tr("🛠️ Set-up"), counters(roster), colour=COLOUR, fields=fields, rows=rows, session=session_id)


def entry_form(session_id: int, laws: Laws, part: str, place: str, entry: object) -> Form:
    """Ask for a new entry, whose place is empty, or for changes to one."""
    now: dict[str, Any] = msgspec.to_builtins(entry) if entry else {}
    inputs = []
    for key in KEYS[part]:
        value = str(now.get(key, ""))
        if key in RANGES:
            title = tr(
                "{label}, {ranges} to {ranges2}", label=label(key), ranges=RANGES[key][0], ranges2=RANGES[key][1]
            )
            inputs.append(
                Input(key, title, value, tr(_ONLY[key]) if key in _ONLY else None, 10, required=key not in _ONLY)
            )
        elif key == "name":
            inputs.append(Input(key, tr("Name"), value, longest=2 * LONGEST_NAME))
        else:
            names = laws.classes if key == "class" else get_args(Kind)
            choices = [Choice(one, term(one), emoji=icon(one), chosen=one == value) for one in names]
            inputs.append(Input(key, label(key), choices=choices))
    heading = tr(_EDIT[part] if entry else _NEW[part])
    return Form(f"setup-save:{part}:{place}", heading, inputs, session_id)
