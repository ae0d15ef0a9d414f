"""The sides that spectators have backed to win games."""

from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.league.backings import Backing, Backings


def put(session_id: int, guild_id: int, backing: Backing) -> Statement:
    """Store a call. It replaces one whose write seemed to fail, since the member was told that it had."""
    sql = (
        "INSERT INTO backings (session_id, guild_id, user_id, name, side, chance, called_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (session_id, user_id) DO UPDATE"
        " SET side = excluded.side, chance = excluded.chance, called_at = excluded.called_at"
    )
    return sql, (session_id, guild_id, *backing)


async def load(database: Database, session_id: int) -> Backings:
    sql = "SELECT user_id, name, side, chance, called_at FROM backings WHERE session_id = ?"
    return Backings({row[0]: Backing(*row) for row in await database.read(sql, session_id)})


TABLES = (
    listing(
        "backings",
        "session_id user_id",
        "guild_id name side chance called_at",
        "The sides that you backed in games that you watched.",
        log=True,
    ),
)
