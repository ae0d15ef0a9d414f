"""A server's own lines for the Jester: a file of topics, each with situations, each with lines."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from textwrap import indent

from bot.content.documents import read_document
from bot.content.shipped import lines_of, unspoken
from bot.content.spelling import keyed
from bot.content.text import clean_name
from bot.errors import InputError, one_of, quoted
from bot.language import later, number, tr

PLACEHOLDER = re.compile(r"\{(\w+)\}")
MOST_BYTES = 256 * 1024
MOST_LINES, LONGEST_LINE, MOST_PLACEHOLDERS = 500, 130, 3
_BRACED = re.compile(r"\{([^{}]*)\}")
_SHAPE = later(
    'Lines go under situations, as in the template: a heading such as [munchkin], then opening = ["Hello!"].'
)
_HOW = later(
    "Your server's own lines for the Jester. He says them before his own.\n"
    "Write lines between the brackets, each in double quotes, with commas between them:\n"
    '  opening = ["Welcome!", "Mind the goose."]\n'
    "A line is plain text of up to {most} characters, and may use the placeholders shown above its situation."
)


class ShapeError(InputError):
    """A file of lines is not laid out as the template is, so its sender should be given the template."""


def placeholders(topic: str, situation: str) -> list[str]:
    return sorted({name for line in lines_of(topic)[situation] for name in PLACEHOLDER.findall(line)})


def read_lines(data: bytes, topics: Sequence[str]) -> dict[str, dict[str, list[str]]]:
    found: dict[str, dict[str, list[str]]] = {}
    for topic, situations in _outline(data, topics).items():
        for situation, given in situations.items():
            typed = given if isinstance(given, list) else [given]
            if len(typed) + count(found) > MOST_LINES:
                raise InputError("A file may hold at most {most} lines for the Jester.", most=MOST_LINES)
            allowed, key = placeholders(topic, situation), f"{topic}.{situation}"
            lines = [
                _line(one, allowed, tr("{key}, line {number}", key=key, number=nth)) for nth, one in enumerate(typed, 1)
            ]
            if lines := [*dict.fromkeys(filter(None, lines))]:
                found.setdefault(topic, {})[situation] = lines
    if not found:
        raise ShapeError('This file has no lines in it. Write some between the brackets, as in opening = ["Hello!"].')
    return found


def _outline(data: bytes, topics: Sequence[str]) -> dict[str, dict[str, object]]:
    """Read a file's topics and their situations, leaving the lines unchecked."""
    try:
        outline = keyed(read_document(data), topics, "")
        for topic, situations in outline.items():
            if not isinstance(situations, dict):
                raise InputError("{topic} must be a heading, [{topic}], with situations under it.", topic=topic)
            outline[topic] = keyed(situations, list(lines_of(topic)), topic)
    except InputError as error:
        raise ShapeError(f"{tr(_SHAPE)} {error}") from None
    return outline


def _line(typed: object, allowed: Sequence[str], where: str) -> str:
    if not isinstance(typed, str):
        raise InputError("{where} must be text in double quotes.", where=where)

    def respelt(found: re.Match[str]) -> str:
        if not allowed:
            raise InputError(
                "{where}: this situation has no placeholders, so remove {typed}.", where=where, typed=quoted(found[0])
            )
        try:
            return f"{{{one_of(allowed, found[1], 'a placeholder here')}}}"
        except InputError as error:
            raise InputError(f"{where}: {error}") from None

    if len(line := clean_name(typed)) > LONGEST_LINE:
        raise InputError(
            "{where} has {length} characters, and may have {most}.",
            where=where,
            length=number(len(typed)),
            most=LONGEST_LINE,
        )
    line, used = _BRACED.subn(respelt, line)
    if used > MOST_PLACEHOLDERS:
        raise InputError(
            "{where} has {used} placeholders, and may have {most}.", where=where, used=used, most=MOST_PLACEHOLDERS
        )
    return line


def count(lines: Mapping[str, Mapping[str, Sequence[str]]]) -> int:
    return sum(len(some) for situations in lines.values() for some in situations.values())


def template(topics: Iterable[str], own: Mapping[str, Mapping[str, Sequence[str]]]) -> str:
    """Write a file with every situation that can arise, an example for each, and all the server's own lines."""
    parts = [indent(tr(_HOW, most=LONGEST_LINE), "# ") + "\n"]
    for topic in topics:
        parts.append(f"[{topic}]\n")
        for situation, stock in lines_of(topic).items():
            if situation in unspoken(topic) and situation not in own.get(topic, {}):
                continue
            names = " ".join(f"{{{name}}}" for name in placeholders(topic, situation))
            lines = json.dumps(own.get(topic, {}).get(situation, []), ensure_ascii=False, indent=4)
            like = tr("Like: {example}", example=stock[0])
            allowed = tr("Placeholders: {names}", names=names) if names else tr("Placeholders: none")
            parts.append(f"# {like}\n# {allowed}\n{situation} = {lines}\n")
    return "\n".join(parts)
