"""Closed seasons, and their winners."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement


class Win(NamedTuple):
    """A board that a member headed when a season closed."""

    season: str
    board: str


async def closed(database: Database, guild_id: int, most: int) -> list[str]:
    """List a server's closed seasons from the latest."""
    sql = "SELECT season FROM league_seasons WHERE guild_id = ? ORDER BY season DESC LIMIT ?"
    return [row[0] for row in await database.read(sql, guild_id, most)]


async def first_played(database: Database, guild_id: int, boards: Sequence[str], after: str, before: str) -> str | None:
    """Find the first month between two others in which any of these boards has a line, with one probe for each."""
    probe = "(SELECT MIN(period) FROM league_standings WHERE guild_id = ? AND board = ? AND period > ? AND period < ?)"
    values = [value for board in boards for value in (guild_id, board, after, before)]
    rows = await database.read(f"SELECT {', '.join([probe] * len(boards))}", *values)
    return min(filter(None, rows[0]), default=None)


async def first_unsettled(database: Database, guild_id: int, since: int) -> int | None:
    """Give the end, in milliseconds, of the first game after `since` whose standings are still pending."""
    rows = await database.read(
        "SELECT MIN(s.ended_at) FROM owed o CROSS JOIN sessions s"
        " WHERE o.guild_id = ? AND s.id = o.session_id AND s.ended_at + 0 > ?",  # The sum keeps it off their index.
        *(guild_id, since),
    )
    return int(rows[0][0]) if rows[0][0] else None


def close(guild_id: int, season: str, winners: Iterable[tuple[str, int]]) -> list[Statement]:
    """Close a season with these boards' winners, but for any who have been erased since they were read."""
    mark = (
        "INSERT INTO league_winners (guild_id, user_id, season, board) SELECT guild_id, user_id, period, board"
        " FROM league_standings WHERE guild_id = ? AND user_id = ? AND period = ? AND board = ? ON CONFLICT DO NOTHING"
    )
    row = "INSERT INTO league_seasons (guild_id, season, announced) VALUES (?, ?, 0) ON CONFLICT DO NOTHING"
    return [(row, (guild_id, season)), *((mark, (guild_id, user_id, season, board)) for board, user_id in winners)]


def reopen(guild_id: int, since: str) -> list[Statement]:
    """Undo the closing of this season and any later one, unless it has been announced."""
    still_closed = "SELECT season FROM league_seasons WHERE guild_id = ?"
    return [
        ("DELETE FROM league_seasons WHERE guild_id = ? AND season >= ? AND announced = 0", (guild_id, since)),
        (
            f"DELETE FROM league_winners WHERE guild_id = ? AND season >= ? AND season NOT IN ({still_closed})",
            (guild_id, since, guild_id),
        ),
    ]


async def was_announced(database: Database, guild_id: int, season: str) -> bool | None:
    """Give None for a season that is not closed."""
    sql = "SELECT announced FROM league_seasons WHERE guild_id = ? AND season = ?"
    return next((bool(row[0]) for row in await database.read(sql, guild_id, season)), None)


async def unannounced(database: Database, guild_id: int, since: str) -> list[str]:
    sql = "SELECT season FROM league_seasons WHERE guild_id = ? AND season >= ? AND announced = 0 ORDER BY season"
    return [row[0] for row in await database.read(sql, guild_id, since)]


def announced(guild_id: int, season: str) -> Statement:
    return "UPDATE league_seasons SET announced = 1 WHERE guild_id = ? AND season = ?", (guild_id, season)


async def wins(database: Database, guild_id: int, user_id: int) -> list[Win]:
    """List a member's wins from the latest."""
    sql = "SELECT season, board FROM league_winners WHERE guild_id = ? AND user_id = ? ORDER BY season DESC, board"
    return [Win(*row) for row in await database.read(sql, guild_id, user_id)]


TABLES = (
    listing("role_holders", "guild_id user_id role_id", "given", "The champion's roles that I gave you."),
    listing("league_seasons", "guild_id season", "announced"),
    listing("league_winners", "guild_id user_id season board", "", "The seasons in which you headed a board."),
)
