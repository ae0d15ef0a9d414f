"""The private card and the forms with which a host builds a set-up."""

import zlib
from typing import Any, get_args

import msgspec

from bot.content.battle.setup import KEYS, SINGULAR, label
from bot.content.text import LONGEST_NAME
from bot.games.battle.classic import Content
from bot.games.battle.roster import MOST, RANGES, Enemy, Hero, Kind, Laws, Roster, Weapon
from bot.render.battle.figures import COLOUR, enemy_face, enemy_figures, icon, weapon_figures
from bot.render.battle.guide import counters, hero_figures
from bot.render.battle.names import told_apart
from bot.render.cards import BLUE, Button, Card, Choice, Form, Input, Row, Select
from bot.render.text import escape, fields_of

_ONLY = {"mana": "Mages only", "magic": "Staffs only"}


def _summary(entry: Hero | Enemy | Weapon) -> tuple[str, str]:
    if isinstance(entry, Hero):
        return icon(entry.calling), hero_figures(entry)
    if isinstance(entry, Enemy):
        return enemy_face(entry), f"{entry.hp} HP · {enemy_figures(entry)}"
    return icon(entry.kind), f"{entry.kind}, {weapon_figures(entry)}"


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
        fields += fields_of(part.title(), lines or ["None yet."])
    rows: list[Row] = []
    if editable:
        adds = [
            Button(f"setup-form:{part}:", f"Add {one}", BLUE, disabled=len(getattr(roster, part)) >= MOST[part])
            for part, one in SINGULAR.items()
        ]
        presets = [Choice(name, f"The {name} set-up") for name in content.presets] + [Choice("-", "Nothing")]
        rows.append(adds)
        if choices:
            rows += [Select("setup-form", "Edit one", choices), Select("setup-remove", "Remove one", choices)]
        rows.append(Select("setup-preset", "Start again from…", presets))
    rows.append([Button("setup-file", "Download", emoji="💾", disabled=not choices)])
    return Card("🛠️ Set-up", counters(roster), colour=COLOUR, fields=fields, rows=rows, session=session_id)


def entry_form(session_id: int, laws: Laws, part: str, place: str, entry: object) -> Form:
    """Ask for a new entry, whose place is empty, or for changes to one."""
    now: dict[str, Any] = msgspec.to_builtins(entry) if entry else {}
    inputs = []
    for key in KEYS[part]:
        value = str(now.get(key, ""))
        if key in RANGES:
            title = f"{label(key)}, {RANGES[key][0]} to {RANGES[key][1]}"
            inputs.append(Input(key, title, value, _ONLY.get(key), 10, required=key not in _ONLY))
        elif key == "name":
            inputs.append(Input(key, "Name", value, longest=2 * LONGEST_NAME))
        else:
            names = laws.classes if key == "class" else get_args(Kind)
            choices = [Choice(one, one, emoji=icon(one), chosen=one == value) for one in names]
            inputs.append(Input(key, label(key), choices=choices))
    heading = f"Edit {SINGULAR[part]}" if entry else f"New {SINGULAR[part]}"
    return Form(f"setup-save:{part}:{place}", heading, inputs, session_id)
