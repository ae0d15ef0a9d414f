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


async def load_languages(database: Database) -> list[tuple[int, int, str]]:
    rows = await database.read("SELECT guild_id, channel_id, language FROM languages")
    return [(guild_id, channel_id, code) for guild_id, channel_id, code in rows]


def put_language(guild_id: int, channel_id: int, code: str) -> Statement:
    sql = (
        "INSERT INTO languages (guild_id, channel_id, language) VALUES (?, ?, ?)"
        " ON CONFLICT (guild_id, channel_id) DO UPDATE SET language = excluded.language"
    )
    return sql, (guild_id, channel_id, code)


def delete_language(guild_id: int, channel_id: int) -> Statement:
    return "DELETE FROM languages WHERE guild_id = ? AND channel_id = ?", (guild_id, channel_id)
