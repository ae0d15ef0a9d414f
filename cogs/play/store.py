"""Which first-game tips each member has had."""

from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement

TABLES = [listing("tips", "guild_id user_id ruleset", "", "The games whose first-game tip you have been given.")]


async def given(database: Database, user_id: int, ruleset: str) -> bool:
    """Return whether a member has had a tip, in any server."""
    return bool(await database.read("SELECT 1 FROM tips WHERE user_id = ? AND ruleset = ? LIMIT 1", user_id, ruleset))


def add(session_id: int, user_id: int, ruleset: str) -> Statement:
    """Note a tip that was given at a table. It stores nothing of a member who has been erased meanwhile."""
    sql = (
        "INSERT INTO tips (guild_id, user_id, ruleset) SELECT guild_id, user_id, CAST(? AS TEXT) FROM members"
        " WHERE session_id = ? AND user_id = ? ON CONFLICT DO NOTHING"
    )
    return sql, (ruleset, session_id, user_id)
