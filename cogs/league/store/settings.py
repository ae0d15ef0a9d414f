"""Servers' settings for their leagues."""

from collections.abc import Sequence

from bot.store.database import Database
from bot.store.engines.base import Row, Statement

_COLUMNS = "guild_id, channel_id, role_id, daily, news_since, zone, moved_at, moved_on"


async def load(database: Database, guild_id: int) -> Row | None:
    rows = await database.read(f"SELECT {_COLUMNS} FROM leagues WHERE guild_id = ?", guild_id)
    return rows[0] if rows else None


async def every(database: Database) -> Sequence[Row]:
    asked = "(channel_id IS NOT NULL OR role_id IS NOT NULL)"
    return await database.read(f"SELECT {_COLUMNS} FROM leagues WHERE {asked} AND {database.shards.condition}")


def put(row: Row) -> list[Statement]:
    return [
        ("DELETE FROM leagues WHERE guild_id = ?", (row[0],)),
        (f"INSERT INTO leagues ({_COLUMNS}) VALUES ({', '.join('?' * len(row))})", row),
    ]
