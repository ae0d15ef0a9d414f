"""A server's settings for its games."""

from typing import Literal

from msgspec import Struct, field, json

from bot.games.game import Mode
from bot.games.registry import find_mode, modes_of
from bot.store import servers as sql
from bot.store.database import Database

Tempo = Literal["slow", "normal", "fast"]
Talk = Literal["chatty", "sparing", "silent"]

BEAT_FACTORS: dict[Tempo, float] = {"slow": 2, "normal": 1, "fast": 0.5}


class TablePreferences(Struct, frozen=True, omit_defaults=True):
    """The preferences that a session keeps from its opening on, so that its story is always told alike."""

    pace: Tempo = "normal"
    pings: bool = True
    talk: Talk = "chatty"


class Preferences(Struct, frozen=True, omit_defaults=True):
    """A server's settings. With no `channels`, all are allowed; with no `turn_seconds`, the operator's applies."""

    channels: tuple[int, ...] = ()
    turn_seconds: int | None = None
    rules: dict[str, str] = {}
    table: TablePreferences = field(default=TablePreferences(), name="manners")

    def mode(self, game: str, asked: str | None = None) -> Mode:
        """Return the ruleset asked for, or else the server's, unless that no longer exists."""
        chosen = self.rules.get(game)
        return find_mode(game, asked or (chosen if chosen in modes_of(game) else None))

    def allows(self, *places: int | None) -> bool:
        """Return whether games may start in a channel, given its id and its parent's."""
        return not self.channels or any(place in self.channels for place in places)


async def load_preferences(database: Database, guild_id: int) -> Preferences:
    return json.decode(await sql.load_preferences(database, guild_id) or "{}", type=Preferences)


async def prefer(database: Database, guild_id: int, preferences: Preferences) -> None:
    await database.write(sql.put_preferences(guild_id, json.encode(preferences).decode()))
