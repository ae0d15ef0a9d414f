"""Which servers the bot has left, and the deletion of what has been kept long enough, a batch at a time."""

from collections.abc import Sequence

from bot.store.database import Database
from bot.store.engines.base import Row, Statement
from bot.store.engines.shards import Shards

SESSIONS_A_BATCH, ROWS_A_BATCH = 10, 200


async def guilds(database: Database, shards: Shards) -> dict[int, int | None]:
    """Return each known server, and when the bot left it."""
    rows = await database.read(f"SELECT guild_id, left_at FROM guilds WHERE {shards.condition}")
    return {row[0]: row[1] for row in rows}


def put_guild(guild_id: int, left_at: int | None) -> Statement:
    sql = (
        "INSERT INTO guilds (guild_id, left_at) VALUES (?, ?)"
        " ON CONFLICT (guild_id) DO UPDATE SET left_at = excluded.left_at"
    )
    return sql, (guild_id, left_at)


def add_guild(guild_id: int, left_at: int) -> Statement:
    return "INSERT INTO guilds (guild_id, left_at) VALUES (?, ?) ON CONFLICT DO NOTHING", (guild_id, left_at)


async def first_left(database: Database, shards: Shards) -> tuple[int, int] | None:
    """Return the server that the bot left longest ago, and when."""
    rows = await database.read(
        f"SELECT guild_id, left_at FROM guilds WHERE left_at IS NOT NULL AND {shards.condition}"
        " ORDER BY left_at LIMIT 1"
    )
    return (rows[0][0], rows[0][1]) if rows else None


async def next_of_guild(database: Database, guild_id: int) -> list[Statement]:
    """Return the statements that delete a server's next batch of rows. The last batch is its row in `guilds`."""
    if rows := await database.read("SELECT id FROM sessions WHERE guild_id = ? LIMIT ?", guild_id, SESSIONS_A_BATCH):
        return _drop_sessions(database, rows)
    for table in (one for one in database.tables if not one.log and one.name not in ("guilds", "sessions")):
        key, its = ", ".join(table.key), f"FROM {table.name} WHERE guild_id = ?"
        if await database.read(f"SELECT 1 {its} LIMIT 1", guild_id):
            return [
                (f"DELETE FROM {table.name} WHERE ({key}) IN (SELECT {key} {its} LIMIT ?)", (guild_id, ROWS_A_BATCH))
            ]
    return [(f"DELETE FROM {name} WHERE guild_id = ?", (guild_id,)) for name in ("notices", "guilds")]


async def first_ended(database: Database, shards: Shards) -> int | None:
    rows = await database.read(
        f"SELECT ended_at FROM sessions WHERE ended_at IS NOT NULL AND {shards.condition} ORDER BY ended_at LIMIT 1"
    )
    return int(rows[0][0]) if rows else None


async def next_of_logs(database: Database, shards: Shards, ended_by: int) -> list[Statement]:
    """Return the statements that delete the next batch of old sessions, but for any still being delivered or settled.

    A competition's tables are kept for as long as its hub is.
    """
    rows = await database.read(
        f"SELECT id FROM sessions WHERE ended_at <= ? AND {shards.condition}"
        " AND NOT EXISTS (SELECT 1 FROM owed WHERE session_id = sessions.id)"
        " AND NOT EXISTS (SELECT 1 FROM competition_tables WHERE table_id = sessions.id)"
        " AND NOT EXISTS (SELECT 1 FROM deliveries WHERE session_id = sessions.id) ORDER BY ended_at LIMIT ?",
        ended_by,
        SESSIONS_A_BATCH,
    )
    return _drop_sessions(database, rows) if rows else []


def _drop_sessions(database: Database, rows: Sequence[Row]) -> list[Statement]:
    ids, marks = [row[0] for row in rows], ", ".join("?" * len(rows))
    return [
        *((f"DELETE FROM {table.name} WHERE session_id IN ({marks})", ids) for table in database.tables if table.log),
        (f"DELETE FROM sessions WHERE id IN ({marks})", ids),
    ]
