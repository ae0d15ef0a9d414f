"""Settings, from the environment or a `.env` file."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from bot.content.env_file import read_env_file
from bot.errors import InputError
from bot.store.engines.shards import EVERY_SHARD, Shards

DAY = 86_400
MOST_SHARDS = 4096
LONGEST_LINK = 512
"""Discord's limit for the address of a link button."""
_AROUND_A_TOKEN = "{}<>[]()\"'`;, \u200b"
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
    privacy_url: str | None = None
    support_url: str | None = None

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


def _link(text: str) -> str:
    """Check an address that members are shown, and encode whatever would end a markdown link."""
    link = quote(text.strip("<>\"'"), safe="%/:?#@!$&+,;=")
    host = urlsplit(link).netloc  # A user name or a password there would be shown to everyone.
    if len(link) > LONGEST_LINK or re.search(r"\s", text) or not re.fullmatch(r"[\w-]+(\.[\w-]+)+(:\d+)?", host):
        raise ValueError
    return _url("http", "https")(link)


def _token(text: str) -> str:
    # Guides show a token between brackets, and Docker's --env-file keeps quotes. No token has any of them.
    token = re.sub(r"(?i)\Abot\s+", "", text.strip(_AROUND_A_TOKEN)).strip(_AROUND_A_TOKEN)
    if re.fullmatch(r"[0-9]{17,20}|[0-9a-f]{64}", token):
        raise InputError(
            "DISCORD_TOKEN holds an application's id or public key. The token is on the portal's Bot page."
        )
    if token.startswith("$"):
        raise InputError("DISCORD_TOKEN holds the name of a variable, which is not expanded. Give the token itself.")
    if token.upper().startswith("DISCORD_TOKEN="):
        raise InputError("DISCORD_TOKEN has its own name in its value. Write DISCORD_TOKEN= only once.")
    if not token or not token.isascii() or not token.isprintable() or " " in token:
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


_A_LINK = f"a public address that starts with https://, with no spaces and at most {LONGEST_LINK} characters"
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
    "JESTER_PRIVACY_URL": ("privacy_url", _link, _A_LINK),
    "JESTER_SUPPORT_URL": ("support_url", _link, _A_LINK),
}


def load_settings(environment: Mapping[str, str] = os.environ, file: Path = Path(".env")) -> Settings:
    """Read the settings. The environment overrides the file, and an empty value counts as none."""
    given = {name: value for name in _VARIABLES if (value := environment.get(name, "").strip())}
    given = read_env_file(file, _VARIABLES, given.keys()) | given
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
