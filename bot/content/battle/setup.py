"""Battle set-ups, from a file or a form."""

import json
import re
from collections.abc import Mapping
from typing import Any, get_args

import msgspec

from bot.content.documents import read_document
from bot.content.text import checked_name
from bot.errors import InputError, one_of, quoted
from bot.games.battle.roster import MOST, RANGES, Enemy, Hero, Kind, Laws, Roster, Weapon
from bot.language import later, tr

MOST_BYTES = 64 * 1024
SINGULAR = {"party": "hero", "enemies": "enemy", "weapons": "weapon"}
KEYS = {
    "party": ("name", "class", "hp", "defense", "mana"),
    "enemies": ("name", "hp", "defense", "weight", "damage"),
    "weapons": ("name", "kind", "damage", "weight", "magic"),
}
_FIELD_OF = {"party": "a field of a hero", "enemies": "a field of an enemy", "weapons": "a field of a weapon"}
_UNUSED = {
    "mana": later("Mana must be 0 or left out: only a mage has any."),
    "magic": later("Magic must be 0 or left out: only a Staff has any."),
}
_LABELS = {
    "name": later("Name"),
    "class": later("Class"),
    "kind": later("Kind"),
    "hp": later("HP"),
    "defense": later("Defense"),
    "mana": later("Mana"),
    "weight": later("Weight"),
    "damage": later("Damage"),
    "magic": later("Magic"),
}
_IN_ENTRY = {
    "party": later("Hero {number}: {problem}"),
    "enemies": later("Enemy {number}: {problem}"),
    "weapons": later("Weapon {number}: {problem}"),
}
_SHAPES = {"party": Hero, "enemies": Enemy, "weapons": Weapon}


def label(key: str) -> str:
    return tr(_LABELS[key])


def _keyed(given: Mapping[str, Any], keys: tuple[str, ...], what: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for typed, value in given.items():
        key = one_of(keys, typed.lower().replace("defence", "defense"), what)
        if key in found:
            raise InputError("{field} is given twice.", field=label(key))
        found[key] = value
    return found


def _number(key: str, value: object) -> int:
    least, most = RANGES[key]
    # Python refuses to print a huge number, even inside a list.
    plain = isinstance(value, str | float) or _small(value)
    whole = re.fullmatch(r"\+?0*([0-9]{1,4})(\.0{1,2})?", str(value).strip()) if plain else None
    if not whole or not least <= int(whole[1]) <= most:
        if plain and value != "":
            raise InputError(
                "{field} must be a whole number from {least} to {most}, not {typed}.",
                field=label(key),
                least=least,
                most=most,
                typed=quoted(value),
            )
        raise InputError(
            "{field} must be a whole number from {least} to {most}.", field=label(key), least=least, most=most
        )
    return int(whole[1])


def _small(value: object) -> bool:
    return isinstance(value, int) and abs(value) < 10**12


def _text(fields: Mapping[str, Any], key: str) -> str:
    value = fields.get(key)
    if not isinstance(value, str) and not _small(value):
        raise InputError("{field} is missing, or is not text.", field=label(key))
    return str(value)


def read_entry(laws: Laws, part: str, given: Mapping[str, Any]) -> Any:
    """Read one hero, enemy or weapon."""
    fields = _keyed(given, KEYS[part], _FIELD_OF[part])
    entry: dict[str, Any] = {"name": checked_name(_text(fields, "name"), "Name")}
    unused = None
    if part == "party":
        entry["class"] = one_of(laws.classes, _text(fields, "class"), "a class")
        unused = None if laws.classes[entry["class"]].spells else "mana"
    elif part == "weapons":
        entry["kind"] = one_of(get_args(Kind), _text(fields, "kind"), "a kind of weapon")
        unused = None if entry["kind"] == "Staff" else "magic"
    if unused and fields.get(unused) not in (None, "") and _number(unused, fields[unused]):
        raise InputError(_UNUSED[unused])
    entry |= {key: _number(key, fields.get(key)) for key in KEYS[part] if key in RANGES and key != unused}
    return msgspec.convert(entry, _SHAPES[part])


def read_setup(data: bytes, laws: Laws) -> Roster:
    """Read a set-up, which may be unfinished: a lobby can complete it."""
    parts = {}
    for part, entries in _keyed(read_document(data), tuple(MOST), "a part of a set-up").items():
        if not isinstance(entries, list) or not all(isinstance(one, dict) for one in entries):
            raise InputError(
                "{part} must be a list of entries, each with {fields}.", part=part, fields=", ".join(KEYS[part])
            )
        if len(entries) > MOST[part]:
            raise InputError(
                "A battle needs 1 to {most} in {part}, and this set-up has {given}.",
                most=MOST[part],
                part=part,
                given=len(entries),
            )
        read = []
        for nth, one in enumerate(entries, 1):
            try:
                read.append(read_entry(laws, part, one))
            except InputError as error:
                raise InputError(_IN_ENTRY[part], number=nth, problem=error) from None
        parts[part] = tuple(read)
    if not any(parts.values()):
        raise InputError("This set-up has nothing in it. A battle needs a party, enemies and weapons.")
    return Roster(**parts)


def write_setup(laws: Laws, roster: Roster) -> bytes:
    """Return a set-up as TOML, an entry a line."""
    lines = []
    for part in MOST:
        lines.append(f"{part} = [")
        for one in getattr(roster, part):
            fields = msgspec.to_builtins(one)
            if isinstance(one, Hero) and laws.classes[one.calling].spells:
                fields["mana"] = one.mana
            if isinstance(one, Weapon) and one.kind == "Staff":
                fields["magic"] = one.magic
            pairs = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items())
            lines.append(f"    {{ {', '.join(pairs)} }},")
        lines.append("]\n")
    return "\n".join(lines).encode()
