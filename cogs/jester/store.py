"""A server's own lines for the Jester, and his place in his lines for each server and topic."""

from collections.abc import Mapping, Sequence

from msgspec import json

from bot.content.line_history import Cursor
from bot.render.voice import OwnLines
from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement


async def load_lines(database: Database, guild_id: int) -> OwnLines:
    rows = await database.read("SELECT lines FROM jester_lines WHERE guild_id = ?", guild_id)
    return OwnLines(json.decode(rows[0][0]) if rows else {})


def put_lines(guild_id: int, user_id: int, lines: Mapping[str, Mapping[str, Sequence[str]]]) -> Statement:
    sql = (
        "INSERT INTO jester_lines (guild_id, user_id, lines) VALUES (?, ?, ?)"
        " ON CONFLICT (guild_id) DO UPDATE SET user_id = excluded.user_id, lines = excluded.lines"
    )
    return sql, (guild_id, user_id, json.encode(lines).decode())


def drop_lines(guild_id: int) -> Statement:
    return "DELETE FROM jester_lines WHERE guild_id = ?", (guild_id,)


async def load_cursors(database: Database, guild_id: int, topics: Sequence[str]) -> dict[str, Cursor]:
    marks = ", ".join("?" * len(topics))
    sql = f"SELECT topic, games, ages FROM jester_cursors WHERE guild_id = ? AND topic IN ({marks})"
    return {topic: Cursor(games, ages) for topic, games, ages in await database.read(sql, guild_id, *topics)}


def put_cursor(guild_id: int, topic: str, cursor: Cursor) -> Statement:
    sql = (
        "INSERT INTO jester_cursors (guild_id, topic, games, ages) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (guild_id, topic) DO UPDATE SET games = excluded.games, ages = excluded.ages"
    )
    return sql, (guild_id, topic, cursor.games, cursor.ages)


TABLES = (
    listing("jester_lines", "guild_id", "user_id lines", "Lines for the Jester that you uploaded.", loaded=True),
    listing("jester_cursors", "guild_id topic", "games ages"),
)
