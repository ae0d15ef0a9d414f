"""What a server's moderators have set."""

from bot.store.database import Database
from bot.store.engines.base import Statement


async def load(database: Database, guild_id: int) -> tuple[str | None, str | None]:
    """Give a server's preferences and its own lines, each as JSON if it has any."""
    sql = (
        "SELECT (SELECT chosen FROM preferences WHERE guild_id = ?),"
        " (SELECT lines FROM jester_lines WHERE guild_id = ?)"
    )
    chosen, lines = (await database.read(sql, guild_id, guild_id))[0]
    return chosen, lines


async def load_preferences(database: Database, guild_id: int) -> str | None:
    """Return a server's preferences as JSON, if it has any."""
    rows = await database.read("SELECT chosen FROM preferences WHERE guild_id = ?", guild_id)
    return str(rows[0][0]) if rows else None


def put_preferences(guild_id: int, chosen: str) -> Statement:
    sql = (
        "INSERT INTO preferences (guild_id, chosen) VALUES (?, ?)"
        " ON CONFLICT (guild_id) DO UPDATE SET chosen = excluded.chosen"
    )
    return sql, (guild_id, chosen)


def put_lines(guild_id: int, user_id: int, lines: str) -> Statement:
    sql = (
        "INSERT INTO jester_lines (guild_id, user_id, lines) VALUES (?, ?, ?)"
        " ON CONFLICT (guild_id) DO UPDATE SET user_id = excluded.user_id, lines = excluded.lines"
    )
    return sql, (guild_id, user_id, lines)


def drop_lines(guild_id: int) -> Statement:
    return "DELETE FROM jester_lines WHERE guild_id = ?", (guild_id,)
