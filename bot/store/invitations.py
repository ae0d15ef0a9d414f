"""The tables that members were lately at, or invited to."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database


class RecentTable(NamedTuple):
    """A member's number at a table, its seating, and the id of whoever opened it, unless they have been erased."""

    member: int
    seating: bytes
    opener: int | None


async def recent_tables(
    database: Database, guild_id: int, user_ids: Sequence[int], since: int
) -> dict[int, list[RecentTable]]:
    """Return each of these members' tables that opened after a time in milliseconds, the newest first."""
    rows = await database.read(
        "SELECT m.user_id, m.number, t.seating, o.user_id FROM members m"
        " JOIN sessions s ON s.id = m.session_id JOIN states t ON t.session_id = m.session_id"
        " LEFT JOIN members o ON o.session_id = m.session_id AND o.number = 0"
        f" WHERE m.user_id IN ({', '.join('?' * len(user_ids))}) AND m.session_id >= ? AND m.guild_id = ?"
        " AND s.opened_at > ? ORDER BY s.opened_at DESC",
        *user_ids,
        since << 20,  # An id begins with its moment of opening, so the index can skip a member's past.
        guild_id,
        since,
    )
    tables: dict[int, list[RecentTable]] = {}
    for user_id, *table in rows:
        tables.setdefault(user_id, []).append(RecentTable(*table))
    return tables
