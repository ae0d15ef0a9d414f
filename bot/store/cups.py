"""Servers' weekly cups."""

from typing import NamedTuple

from bot.store.database import Database
from bot.store.engine import Statement


class Fixture(NamedTuple):
    """A `cups` row."""

    guild_id: int
    channel_id: int
    weekday: int
    minute: int
    zone: str
    signup: int
    role_id: int | None = None
    starts_at: int = 0
    held_at: int = 0

    @property
    def opens_at(self) -> int:
        return self.starts_at - 60 * self.signup


_COLUMNS = ", ".join(Fixture._fields)


async def load(database: Database, guild_id: int) -> Fixture | None:
    rows = await database.read(f"SELECT {_COLUMNS} FROM cups WHERE guild_id = ?", guild_id)
    return Fixture(*rows[0]) if rows else None


async def every(database: Database) -> list[Fixture]:
    return [Fixture(*row) for row in await database.read(f"SELECT {_COLUMNS} FROM cups")]


def drop(guild_id: int) -> Statement:
    return "DELETE FROM cups WHERE guild_id = ?", (guild_id,)


def put(fixture: Fixture) -> list[Statement]:
    return [drop(fixture.guild_id), (f"INSERT INTO cups ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", fixture)]
