"""Settings, from the environment or a `.env` file."""

import io
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv.parser import parse_stream

from bot.content.text import decode, read_file
from bot.errors import InputError

DAY = 86_400


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What an operator can set."""

    token: str = field(default="", repr=False)
    guild_id: int | None = None
    api_url: str | None = None
    gateway_url: str | None = None
    database: str = field(default="jester.db", repr=False)
    turn_seconds: float = 60
    beat_seconds: float = 2.5
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None


def _number(kind: type[int] | type[float], least: float, most: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        if not least <= (value := kind(text)) <= most:
            raise ValueError
        return value

    return read


def _url(*schemes: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        parts = urlsplit(text)
        if parts.scheme not in schemes or not parts.hostname:
            raise ValueError
        return text

    return read


def _token(text: str) -> str:
    token = text.removeprefix("Bot ").strip()
    if not token.isascii() or not token.isprintable() or " " in token:
        raise ValueError
    return token


# Variable: (field, reader, what a good value is). An error never repeats the value, which may be a secret.
_VARIABLES: dict[str, tuple[str, Callable[[str], Any], str]] = {
    "DISCORD_TOKEN": ("token", _token, "the bot's token, with no spaces or curly quotes"),
    "DISCORD_GUILD_ID": ("guild_id", _number(int, 1, 2**63 - 1), "a server's id, in digits"),
    "DISCORD_API_URL": ("api_url", _url("http", "https"), "an http:// or https:// URL that includes /api/v10"),
    "DISCORD_GATEWAY_URL": ("gateway_url", _url("ws", "wss"), "a ws:// or wss:// URL"),
    "JESTER_DATABASE": ("database", os.path.expanduser, "a file"),
    "JESTER_TURN_SECONDS": ("turn_seconds", _number(float, 2, DAY), f"a number of seconds from 2 to {DAY}"),
    "JESTER_BEAT_SECONDS": ("beat_seconds", _number(float, 0, 60), "a number of seconds from 0 to 60, such as 2.5"),
}


def load_settings(environment: Mapping[str, str] = os.environ, file: Path = Path(".env")) -> Settings:
    """Read the settings. The environment overrides the file, and an empty value counts as none."""
    given = _read_env_file(file) if file.is_file() else {}
    given |= {name: value for name in _VARIABLES if (value := environment.get(name, "").strip())}
    values = {}
    for name, (key, read, wanted) in _VARIABLES.items():
        if text := given.get(name):
            try:
                values[key] = read(text)
            except ValueError:
                raise InputError(f"{name} must be {wanted}.") from None
    return Settings(**values)


def _read_env_file(file: Path) -> dict[str, str]:
    try:
        text = decode(read_file(file, 64 * 1024, "settings file"))
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    given = {}
    for line in parse_stream(io.StringIO(text)):
        if line.error or (line.key and line.value is None):
            blank = len(line.original.string) - len(line.original.string.lstrip())
            number = line.original.line + line.original.string.count("\n", 0, blank)
            raise InputError(f"{file}, line {number}: write each setting as NAME=value.")
        if line.key and line.value:
            given[line.key.upper()] = line.value.strip()
    return given
