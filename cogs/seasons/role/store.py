"""Who should have the champion's role, and who has been given it."""

from typing import NamedTuple

from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.league.store.hidden import unbarred

_KEY = "guild_id = ? AND user_id = ? AND role_id = ?"


class Holder(NamedTuple):
    """A member who has a role from the bot, or may have."""

    guild_id: int
    user_id: int
    role_id: int


async def champions(database: Database, guild_id: int, board: str) -> list[int]:
    """List a board's winners in the last closed season, but for any who are barred."""
    rows = await database.read(
        f"SELECT user_id FROM league_winners w WHERE guild_id = ? AND board = ? AND {unbarred('w')}"
        " AND season = (SELECT MAX(season) FROM league_seasons WHERE guild_id = ?)",
        *(guild_id, board, guild_id),
    )
    return sorted(row[0] for row in rows)


async def holders(database: Database, guild_id: int) -> dict[Holder, bool]:
    """Return a server's holders, and whether each is known to have the role."""
    rows = await database.read("SELECT user_id, role_id, given FROM role_holders WHERE guild_id = ?", guild_id)
    return {Holder(guild_id, user_id, role_id): bool(given) for user_id, role_id, given in rows}


async def of_member(database: Database, user_id: int) -> list[Holder]:
    rows = await database.read("SELECT guild_id, user_id, role_id FROM role_holders WHERE user_id = ?", user_id)
    return [Holder(*row) for row in rows]


async def servers(database: Database) -> set[int]:
    """Return the servers on this process's shards that have a champion's role, or a holder of a former one."""
    own = database.shards.condition
    rows = await database.read(
        f"SELECT guild_id FROM leagues WHERE role_id IS NOT NULL AND {own}"
        f" UNION SELECT guild_id FROM role_holders WHERE {own}"
    )
    return {row[0] for row in rows}


def add(holder: Holder) -> Statement:
    """Note a holder to be, unless they have just been erased."""
    sql = (
        "INSERT INTO role_holders (guild_id, user_id, role_id, given) SELECT guild_id, user_id, CAST(? AS BIGINT), 0"
        " FROM league_winners WHERE guild_id = ? AND user_id = ? LIMIT 1 ON CONFLICT DO NOTHING"
    )
    return sql, (holder.role_id, holder.guild_id, holder.user_id)


def mark(holder: Holder, *, given: bool) -> Statement:
    return f"UPDATE role_holders SET given = ? WHERE {_KEY}", (int(given), *holder)


def drop(holder: Holder) -> Statement:
    return f"DELETE FROM role_holders WHERE {_KEY}", holder
