"""The commit hooks that ended games are still owed."""

from typing import NamedTuple

from bot.store.database import Database
from bot.store.engines.base import Statement


class Debt(NamedTuple):
    """An `owed` row."""

    session_id: int
    hook: str
    guild_id: int


def add(debt: Debt) -> Statement:
    return "INSERT INTO owed (session_id, hook, guild_id) VALUES (?, ?, ?)", debt


def clear(debt: Debt) -> list[Statement]:
    """Give statements that delete a debt, and that fail, on a null, if it is already gone."""
    its, key = "FROM owed WHERE session_id = ? AND hook = ?", debt[:2]
    return [
        (f"INSERT INTO owed (session_id, hook, guild_id) SELECT 0, '', NULL WHERE NOT EXISTS (SELECT 1 {its})", key),
        (f"DELETE {its}", key),
    ]


async def debts(database: Database) -> list[Debt]:
    """List those of this process's shards, in the order that their games ended."""
    rows = await database.read(
        f"SELECT o.session_id, o.hook, o.guild_id FROM (SELECT * FROM owed WHERE {database.shards.condition}) o"
        " CROSS JOIN sessions s WHERE s.id = o.session_id ORDER BY s.ended_at, s.id, o.hook"
    )
    return [Debt(*row) for row in rows]
