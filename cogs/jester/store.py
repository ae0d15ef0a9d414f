"""The Jester's place in his lines, for each server and topic."""

from collections.abc import Sequence

from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Row, Statement


async def load(database: Database, guild_id: int, topics: Sequence[str]) -> Sequence[Row]:
    marks = ", ".join("?" * len(topics))
    sql = f"SELECT topic, games, ages FROM jester_cursors WHERE guild_id = ? AND topic IN ({marks})"
    return await database.read(sql, guild_id, *topics)


def put(guild_id: int, topic: str, games: int, ages: bytes) -> Statement:
    sql = (
        "INSERT INTO jester_cursors (guild_id, topic, games, ages) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (guild_id, topic) DO UPDATE SET games = excluded.games, ages = excluded.ages"
    )
    return sql, (guild_id, topic, games, ages)


TABLES = (
    listing("jester_lines", "guild_id", "user_id lines", "Lines for the Jester that you uploaded."),
    listing("jester_cursors", "guild_id topic", "games ages"),
)
