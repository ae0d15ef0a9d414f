"""Leaving barred members off the league's boards. Their other rows stay as they are."""

from collections.abc import Sequence

from bot.store.database import Database


def unbarred(table: str, column: str = "user_id") -> str:
    """Return the SQL condition that a row of a table, or of an alias, names no member whom its server has barred."""
    return f"NOT EXISTS (SELECT 1 FROM bars WHERE bars.guild_id = {table}.guild_id AND bars.user_id = {table}.{column})"


async def among(database: Database, guild_id: int, users: Sequence[int]) -> set[int]:
    """Return those of a few members who are barred."""
    if not users:
        return set()
    sql = f"SELECT user_id FROM bars WHERE guild_id = ? AND user_id IN ({', '.join('?' * len(users))})"
    return {row[0] for row in await database.read(sql, guild_id, *users)}
