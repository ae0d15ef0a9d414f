"""TOML and JSON that users bring, read with limits."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from bot.content.text import decode
from bot.errors import InputError, quoted
from bot.language import later, tr

DEEPEST = 16
_HINTS = {
    r"\A\s*```": later("Remove the ``` lines around it."),
    r"\A\s*(#|//).*\n\s*\{": later("JSON cannot have comments."),
    "[“”]": later("Curly quotes must be straight ones."),
    "\xa0": later("It has a non-breaking space, which must be a plain one."),
}
_SPACE = re.compile(r"\s*")
_STRING_OR_BRACKET = re.compile(r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|#.*|[\[\]{}]')
# TOML nests with dotted keys too, and its parser's memory grows with the square of their length.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){{{DEEPEST + 1}}}""")


def _check_nesting(text: str) -> None:
    depth = 0
    for found in _STRING_OR_BRACKET.finditer(text):
        depth = max(depth + (found[0] in "[{") - (found[0] in "]}"), 0)
        if depth > DEEPEST:
            raise InputError("Brackets may be nested at most {most} deep.", most=DEEPEST)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise InputError("The key {typed} is given twice.", typed=quoted(key))
        found[key] = value
    return found


def _hint(text: str) -> str:
    return next((tr(hint) for pattern, hint in _HINTS.items() if re.search(pattern, text)), "")


def json_values(text: str) -> Iterator[Any]:
    """Read one JSON value, or several in a row."""
    _check_nesting(text)
    decoder, at = json.JSONDecoder(object_pairs_hook=_unique), 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            problem = tr(
                "Line {line}, column {column} is not valid JSON: {reason}.",
                line=error.lineno,
                column=error.colno,
                reason=error.msg,
            )
            trailing_comma = re.match(r",\s*[\]}]", text[text.rfind(",", 0, error.pos + 1) :])
            hint = _hint(text) or (tr("Remove the comma before it.") if trailing_comma else "")
            raise InputError(f"{problem} {hint}".rstrip()) from None
        except ValueError:
            raise InputError("A number in the JSON is too long.") from None
        yield value


def read_document(data: bytes) -> dict[str, Any]:
    """Read a file that holds one JSON object, or else TOML."""
    text = decode(data)
    if text.lstrip().startswith("{"):
        first, *more = json_values(text)
        if more:
            raise InputError("The file holds more than one JSON value.")
        return dict(first)
    _check_nesting(text)
    if _DEEP_KEY.search(text):
        raise InputError("Dotted keys may be nested at most {most} deep.", most=DEEPEST)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        problem = tr("This is neither JSON nor valid TOML: {reason}.", reason=str(error)[:150])
        raise InputError(f"{problem} {_hint(text)}".rstrip()) from None
