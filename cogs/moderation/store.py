"""Who is barred from a server's games. Their other rows stay as they are, and each board's query passes over them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement


class Bar(NamedTuple):
    """A barred member. `moderator_id` is None once whoever barred them has been erased."""

    user_id: int
    moderator_id: int | None
    barred_at: int


def unbarred(table: str, column: str = "user_id") -> str:
    """Give the SQL condition that a row of a table, or of an alias, names no member whom its server has barred."""
    return f"NOT EXISTS (SELECT 1 FROM bars WHERE bars.guild_id = {table}.guild_id AND bars.user_id = {table}.{column})"


async def among(database: Database, guild_id: int, users: Sequence[int]) -> set[int]:
    """Give those of a few members who are barred."""
    if not users:
        return set()
    sql = f"SELECT user_id FROM bars WHERE guild_id = ? AND user_id IN ({', '.join('?' * len(users))})"
    return {row[0] for row in await database.read(sql, guild_id, *users)}


async def of_server(database: Database, guild_id: int) -> list[Bar]:
    """List a server's bars, the newest first."""
    sql = "SELECT user_id, moderator_id, barred_at FROM bars WHERE guild_id = ? ORDER BY barred_at DESC, user_id"
    return [Bar(*row) for row in await database.read(sql, guild_id)]


def put(guild_id: int, bar: Bar) -> Statement:
    sql = "INSERT INTO bars (guild_id, user_id, moderator_id, barred_at) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
    return sql, (guild_id, *bar)


def drop(guild_id: int, user_id: int) -> Statement:
    return "DELETE FROM bars WHERE guild_id = ? AND user_id = ?", (guild_id, user_id)


TABLES = (
    listing(
        "bars",
        "guild_id user_id",
        "moderator_id barred_at",
        "Servers that have barred you, which /privacy delete does not undo, and the bars that you set as a moderator.",
    ),
)
