"""The data folder: each ruleset's numbers, names and the Jester's lines."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct

from bot.content.emoji import check_emoji
from bot.content.shapes import convert
from bot.content.text import decode
from bot.errors import InputError
from bot.games.game import Mode
from bot.language import ENGLISH, language
from bot.paths import DATA

T = TypeVar("T")
FOLDER = DATA


def read(name: str, shape: type[T]) -> T:
    try:
        data = tomllib.loads(decode((FOLDER / name).read_bytes()))
        check_emoji(data)
        return convert(data, shape)
    except (OSError, tomllib.TOMLDecodeError, InputError) as error:
        raise InputError(f"data/{name}: {error}") from None


@cache
def _content(name: str, shape: type[Struct]) -> Struct:
    return read(name, shape)


def content_of(mode: Mode) -> Any:
    return _content(f"{mode.game}/{mode.rules}.toml", mode.types.content)


def content_at(mode: Mode, version: int) -> Any:
    """Return the numbers of a version of the rules. RULES-N.toml keeps those that version N + 1 changed."""
    for kept in range(version, mode.version):
        if (FOLDER / (name := f"{mode.game}/{mode.rules}-{kept}.toml")).exists():
            return _content(name, mode.types.content)
    return content_of(mode)


def stock_options(mode: Mode) -> Any:
    return mode.seating(content_of(mode), mode.types.options()).stock()


@cache
def lines_of(topic: str) -> Mapping[str, Sequence[str]]:
    """Return a topic's English lines, which define its situations: those of TOPIC.toml and any TOPIC-PART.toml."""
    files = [f"{topic}.toml", *sorted(path.name for path in (FOLDER / "jester").glob(f"{topic}-*.toml"))]
    return {name: lines for file in files for name, lines in read(f"jester/{file}", dict[str, list[str]]).items()}


@cache
def lines_in(code: str, topic: str) -> Mapping[str, Sequence[str]]:
    """Return the lines that were written on a topic in one language. The Jester never borrows from another."""
    if code == ENGLISH:
        return lines_of(topic)
    name = f"languages/{code}/jester/{topic}.toml"
    written = read(name, dict[str, list[str]]) if (FOLDER / name).exists() else {}
    return dict.fromkeys(lines_of(topic), ()) | written


def spoken_lines(topic: str) -> Mapping[str, Sequence[str]]:
    """Return a topic's lines in the language being spoken. Every situation is there, but may have no lines."""
    return lines_in(language(), topic)


@cache
def unspoken(topic: str) -> Sequence[str]:
    """List a topic's situations that do not arise with the shipped data."""
    return read("unspoken.toml", dict[str, list[str]]).get(topic, ())


@cache
def bot_names() -> Sequence[str]:
    return read("names.toml", dict[str, list[str]])["bots"]
