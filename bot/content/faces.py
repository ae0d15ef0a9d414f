"""data/art: the emoji that stands for each card, monster, enemy and champion."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from bot.content import shipped
from bot.content.emoji import is_emoji
from bot.errors import InputError, quoted

Kind = Literal["foes", "heroes", "finds", "tricks", "gear"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Faces(Struct, frozen=True, forbid_unknown_fields=True):
    """One game's emoji by kind and name, and those that stand in for any other name.

    `rules` has, by ruleset, the tables of its data whose cards name their own `emoji`, and the kind of each table.
    """

    stand_ins: Annotated[tuple[str, ...], Meta(min_length=1)]
    heroes: dict[str, str] = {}
    foes: dict[str, str] = {}
    finds: dict[str, str] = {}
    tricks: dict[str, str] = {}
    gear: dict[str, str] = {}
    rules: dict[str, dict[str, Kind]] = {}

    def listed(self) -> list[tuple[str, str, str]]:
        """Return the kind, name and emoji of every named face."""
        return [(kind, name, emoji) for kind in KINDS for name, emoji in getattr(self, kind).items()]


def read_faces(game: str) -> Faces:
    file = f"art/{game}.toml"
    faces = shipped.read(file, Faces)
    for rules, kinds in faces.rules.items():
        tables = shipped.read(f"{game}/{rules}.toml", dict[str, Any])
        for table, kind in kinds.items():
            cards = tables.get(table, {}).items()
            getattr(faces, kind).update({name: card["emoji"] for name, card in cards if "emoji" in card})
    seen = set()
    for _, name, _ in faces.listed():
        if name.casefold() in seen:
            raise InputError(f"data/{file}: {quoted(name)} is given two faces.")
        seen.add(name.casefold())
    for emoji in (*faces.stand_ins, *(emoji for _, _, emoji in faces.listed())):
        if not is_emoji(emoji):
            raise InputError(f"data/{file}: {quoted(emoji)} is not one emoji. Give exactly one, such as 🎲.")
    return faces


@cache
def faces_by_game() -> Mapping[str, Faces]:
    return {path.stem: read_faces(path.stem) for path in sorted((shipped.FOLDER / "art").glob("[!.]*.toml"))}


@cache
def kinds_by_emoji() -> Mapping[str, str]:
    """Return every emoji that is a face, and its kind. One that serves as several takes the earliest in KINDS."""
    games = faces_by_game().values()
    kinds: dict[str, str] = {}
    for kind in KINDS:
        for faces in games:
            for emoji in getattr(faces, kind).values():
                kinds.setdefault(emoji, kind)
    return kinds | {emoji: "foes" for faces in games for emoji in faces.stand_ins if emoji not in kinds}
