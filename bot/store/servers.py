"""What a server's moderators have set."""

from bot.store.database import Database
from bot.store.engines.base import Statement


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
