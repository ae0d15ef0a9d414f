"""A `.env` file, which other programs may share. No message repeats a value, which may be a secret."""

import io
import re
import sys
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from bot.content.text import decode, encoding_note, read_file
from bot.errors import InputError, one_of

MOST_BYTES = 64 * 1024


def read_env_file(file: Path, names: Collection[str], already_set: Collection[str]) -> dict[str, str]:
    """Return the file's values for these names. A name nearly like one is a slip, unless that one is set too."""
    if not file.is_file():
        _warn_of_misnamed(file)
        return {}
    lines = list(parse_stream(io.StringIO(_text(file))))
    present = {*already_set, *(line.key.upper() for line in lines if line.key and _value(line))}
    given: dict[str, str] = {}
    for line in lines:
        try:
            name, value = _variable(line, names, present), _value(line)
            if name and any(re.search(rf"\s{other}=", value) for other in names):
                raise InputError("put each setting on a line of its own.")
            if name and value and given.setdefault(name, value) != value:
                raise InputError(f"{name} is given twice, with different values. Keep one.")
        except InputError as error:
            raise InputError(f"{file}, line {_number(line)}: {error}") from None
        if not name and re.fullmatch(r"DISCORD_\w+|(BOT_)?TOKEN", key := (line.key or "").upper()):
            _warn(f"{file}, line {_number(line)}: {key} is not one of Jester's settings, so it is ignored.")
    return given


def _warn(text: str) -> None:
    sys.stderr.write(f"jester: {text}\n")


def _warn_of_misnamed(file: Path) -> None:
    if file.is_dir():
        _warn(f"{file} is a folder, so no settings are read from it.")
    # Notepad adds .txt, and some file managers refuse a name that starts with a dot.
    for name in (f"{file.name}.txt", file.name.lstrip("."), f"{file.name.lstrip('.')}.txt"):
        if file.with_name(name).is_file():
            _warn(f"{name} is not read. If it holds your settings, rename it to {file.name}.")


def _text(file: Path) -> str:
    try:
        text = decode(data := read_file(file, MOST_BYTES, "settings file"))
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if note := encoding_note(data):
        _warn(f"{file}: {note}")
    return text


def _number(line: Binding) -> int:
    blank = len(line.original.string) - len(line.original.string.lstrip())
    return line.original.line + line.original.string.count("\n", 0, blank)


def _variable(line: Binding, names: Collection[str], present: Collection[str]) -> str | None:
    """Return the variable that a line sets, or None for a comment or another program's variable."""
    # In NAME:value=, the key would hold a value.
    if line.error or (line.key and (line.value is None or ":" in line.key)):
        raise InputError("write each setting as NAME=value.")
    key = (line.key or "").upper()
    near = get_close_matches(key, names, 1, 0.85)
    if key in names or key.startswith("JESTER_") or (near and near[0] not in present):
        return one_of(names, key, "a setting")
    return None


def _value(line: Binding) -> str:
    only_a_comment = re.match(r"[^=]*=[ \t]+#", line.original.string)
    return "" if only_a_comment else (line.value or "").strip()
