"""The commit hooks that have yet to be applied to games that have ended."""

from typing import NamedTuple

from bot.store.database import Database
from bot.store.engines.base import Statement


class PendingHook(NamedTuple):
    """A row of the table `owed`."""

    session_id: int
    id: str
    guild_id: int


def add(hook: PendingHook) -> Statement:
    return "INSERT INTO owed (session_id, hook, guild_id) VALUES (?, ?, ?)", hook


def clear(hook: PendingHook) -> list[Statement]:
    """Return statements that delete a pending hook, and that fail, on a null, if it is already gone."""
    its = "FROM owed WHERE session_id = ? AND hook = ?"
    key = hook.session_id, hook.id
    return [
        (f"INSERT INTO owed (session_id, hook, guild_id) SELECT 0, '', NULL WHERE NOT EXISTS (SELECT 1 {its})", key),
        (f"DELETE {its}", key),
    ]


async def load(database: Database) -> list[PendingHook]:
    """List those of this process's shards, in the order that their games ended."""
    rows = await database.read(
        f"SELECT o.session_id, o.hook, o.guild_id FROM (SELECT * FROM owed WHERE {database.shards.condition}) o"
        " CROSS JOIN sessions s WHERE s.id = o.session_id ORDER BY s.ended_at, s.id, o.hook"
    )
    return [PendingHook(*row) for row in rows]
