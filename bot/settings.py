"""Settings, from the environment or a `.env` file."""

import io
import os
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv.parser import Binding, parse_stream

from bot.content.text import decode, encoding_note, read_file
from bot.errors import InputError, one_of
from bot.store.shards import EVERY_SHARD, Shards

DAY = 86_400
MOST_SHARDS = 4096
_CURLY_QUOTES = tuple("\u2018\u2019\u201a\u201c\u201d\u201e\xab\xbb")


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
    keep_logs_days: int | None = None
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"

    @property
    def shards(self) -> Shards:
        return Shards(self.shard_count, self.shard_ids) if self.shard_count and self.shard_ids else EVERY_SHARD

    def serves(self, guild_id: int) -> bool:
        """Say whether a server is on one of this process's shards."""
        return self.shards.holds(guild_id)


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


def _shard_ids(text: str) -> tuple[int, ...]:
    return tuple(sorted({int(one) for one in text.strip("[]").replace(",", " ").split() or [""]}))


def _host(text: str) -> str:
    if not re.fullmatch(r"[\w.-]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*", text, re.ASCII):
        raise ValueError
    return text


def database_at(text: str) -> str:
    """Check a database's place. Any other kind of URL must not be taken for a file, whose name errors repeat."""
    if re.match(r"postgres(ql)?://", text):
        return text
    if re.match(r"[\w+]{2,}:/|.*://", text):
        raise ValueError
    # Between double quotes, the \n or \t of a Windows path has become a control character.
    if re.search(r"[\x00-\x1f]", text):
        raise ValueError
    try:
        return str(Path(text).expanduser()) if text.startswith("~") else text
    except RuntimeError:
        raise ValueError from None


# Variable: (field, reader, what a good value is). An error never repeats the value, which may be a secret.
_VARIABLES: dict[str, tuple[str, Callable[[str], Any], str]] = {
    "DISCORD_TOKEN": ("token", _token, "the bot's token, with no spaces or curly quotes"),
    "DISCORD_GUILD_ID": ("guild_id", _number(int, 1, 2**63 - 1), "a server's id, in digits"),
    "DISCORD_API_URL": ("api_url", _url("http", "https"), "an http:// or https:// URL that includes /api/v10"),
    "DISCORD_GATEWAY_URL": ("gateway_url", _url("ws", "wss"), "a ws:// or wss:// URL"),
    "JESTER_DATABASE": (
        "database",
        database_at,
        "a file or a postgresql:// URL; put no double quotes around a path with backslashes",
    ),
    "JESTER_TURN_SECONDS": ("turn_seconds", _number(float, 2, DAY), f"a number of seconds from 2 to {DAY}"),
    "JESTER_BEAT_SECONDS": ("beat_seconds", _number(float, 0, 60), "a number of seconds from 0 to 60, such as 2.5"),
    "JESTER_SHARD_COUNT": ("shard_count", _number(int, 1, MOST_SHARDS), f"a whole number from 1 to {MOST_SHARDS}"),
    "JESTER_SHARD_IDS": ("shard_ids", _shard_ids, "whole numbers with commas between them, such as 0,1"),
    "JESTER_METRICS_PORT": ("metrics_port", _number(int, 1, 65_535), "a port, from 1 to 65535"),
    "JESTER_METRICS_HOST": ("metrics_host", _host, "an address or a host name, with no port"),
    "JESTER_KEEP_LOGS_DAYS": ("keep_logs_days", _number(int, 1, 36_500), "a whole number of days from 1 to 36500"),
}


def load_settings(environment: Mapping[str, str] = os.environ, file: Path = Path(".env")) -> Settings:
    """Read the settings. The environment overrides the file, and an empty value counts as none."""
    given = _read_env_file(file) if file.is_file() else {}
    given |= {name: value for name in _VARIABLES if (value := environment.get(name, "").strip())}
    values = {}
    for name, (key, read, wanted) in _VARIABLES.items():
        if text := given.get(name):
            if text.startswith(_CURLY_QUOTES) or text.endswith(_CURLY_QUOTES):
                raise InputError(f"{name} has curly quotes around its value. Remove them.")
            try:
                values[key] = read(text)
            except ValueError:
                raise InputError(f"{name} must be {wanted}.") from None
    settings = Settings(**values)
    if settings.shard_ids and not settings.shard_count:
        raise InputError("JESTER_SHARD_IDS needs JESTER_SHARD_COUNT, the number of shards in all processes together.")
    if not all(0 <= one < settings.shards.total for one in settings.shards.ids):
        raise InputError(f"JESTER_SHARD_IDS must be from 0 to {settings.shards.total - 1}, below JESTER_SHARD_COUNT.")
    return settings


def _read_env_file(file: Path) -> dict[str, str]:
    try:
        text = decode(data := read_file(file, 64 * 1024, "settings file"))
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if note := encoding_note(data):
        sys.stderr.write(f"jester: {file}: {note}\n")
    given: dict[str, str] = {}
    for line in parse_stream(io.StringIO(text)):
        try:
            name, value = _variable(line), _value(line)
            if name and value and given.setdefault(name, value) != value:
                raise InputError(f"{name} is given twice, with different values. Keep one.")
        except InputError as error:
            blank = len(line.original.string) - len(line.original.string.lstrip())
            number = line.original.line + line.original.string.count("\n", 0, blank)
            raise InputError(f"{file}, line {number}: {error}") from None
    return given


def _variable(line: Binding) -> str | None:
    """Give the variable that a line sets, or None for a comment or another program's variable."""
    # In NAME:value=, the key would hold a value, which an error must not repeat.
    if line.error or (line.key and (line.value is None or ":" in line.key)):
        raise InputError("write each setting as NAME=value.")
    key = (line.key or "").upper()
    if key.startswith(("DISCORD_", "JESTER_")) or get_close_matches(key, _VARIABLES, 1, 0.85):
        return one_of(_VARIABLES, key, "a setting")
    return None


def _value(line: Binding) -> str:
    only_a_comment = re.match(r"[^=]*=[ \t]+#", line.original.string)
    return "" if only_a_comment else (line.value or "").strip()
