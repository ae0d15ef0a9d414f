"""Which servers have been welcomed."""

from typing import NamedTuple

from bot.store.catalogue import listing
from bot.store.database import Database


class Welcome(NamedTuple):
    """A welcome that was begun after the message `after_id`. While it is `pending`, it may not have arrived."""

    channel_id: int
    after_id: int
    pending: int = 1


async def load(database: Database, guild_id: int) -> Welcome | None:
    rows = await database.read("SELECT channel_id, after_id, pending FROM welcomes WHERE guild_id = ?", guild_id)
    return Welcome(*rows[0]) if rows else None


async def pending_servers(database: Database) -> list[int]:
    sql = f"SELECT guild_id FROM welcomes WHERE pending = 1 AND {database.shards.condition}"
    return [row[0] for row in await database.read(sql)]


async def save(database: Database, guild_id: int, welcome: Welcome) -> None:
    sql = (
        "INSERT INTO welcomes (guild_id, channel_id, after_id, pending) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (guild_id) DO UPDATE SET pending = excluded.pending"
    )
    await database.write((sql, (guild_id, *welcome)))


TABLES = (listing("welcomes", "guild_id", "channel_id after_id pending"),)
