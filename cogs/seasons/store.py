"""Closed seasons, their winners, and what their reviews are made from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.language import later
from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.league.store.hidden import unbarred
from cogs.league.store.results import Upset

_NEITHER_BARRED = f"{unbarred('s')} AND {unbarred('s', 'rival_id')}"


class Win(NamedTuple):
    """A board that a member headed when a season closed."""

    season: str
    board: str


class Rivalry(NamedTuple):
    """How often a member finished ahead of a rival, and behind."""

    user_id: int
    rival_id: int
    ahead: int
    behind: int


class Progress(NamedTuple):
    """A member's score on a board in one season, and in a later one."""

    user_id: int
    before: int
    after: int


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
    """Return the end, in milliseconds, of the first game after `since` whose standings are still pending."""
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
    """Return None for a season that is not closed."""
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


async def greatest_upset(database: Database, guild_id: int, period: str) -> Upset | None:
    rows = await database.read(
        f"SELECT {', '.join(Upset._fields)} FROM season_upsets s WHERE guild_id = ? AND period = ?"
        f" AND {_NEITHER_BARRED} ORDER BY surprise DESC, user_id DESC, rival_id DESC LIMIT 1",
        *(guild_id, period),
    )
    return Upset(*rows[0]) if rows else None


async def busiest_rivalries(database: Database, guild_id: int, period: str, most: int) -> list[Rivalry]:
    rows = await database.read(
        "SELECT user_id, rival_id, ahead, games - ahead FROM season_rivalries s WHERE guild_id = ? AND period = ?"
        f" AND {_NEITHER_BARRED} ORDER BY games DESC, user_id DESC, rival_id DESC LIMIT ?",
        *(guild_id, period, most),
    )
    return [Rivalry(*row) for row in rows]


async def progress(database: Database, guild_id: int, board: str, before: str, after: str, most: int) -> list[Progress]:
    """Compare a board's `most` leaders in the season `after` with their own scores in the one `before`, if any."""
    rows = await database.read(
        "SELECT s.user_id, (SELECT e.score FROM league_standings e WHERE e.guild_id = s.guild_id"
        " AND e.user_id = s.user_id AND e.period = ? AND e.board = s.board), s.score"
        " FROM league_standings s WHERE s.guild_id = ? AND s.board = ? AND s.period = ?"
        f" AND {unbarred('s')} ORDER BY s.score DESC, s.won DESC, s.user_id DESC LIMIT ?",
        *(before, guild_id, board, after, most),
    )
    return [Progress(*row) for row in rows if row[1] is not None]


async def usernames(database: Database, guild_id: int, users: Sequence[int]) -> dict[int, str]:
    marks = ", ".join("?" * len(users))
    sql = f"SELECT user_id, username FROM league_players WHERE guild_id = ? AND user_id IN ({marks})"
    return {row[0]: row[1] for row in await database.read(sql, guild_id, *users)} if users else {}


TABLES = (
    listing("role_holders", "guild_id user_id role_id", "given", later("The champion's roles that I gave you.")),
    listing("league_seasons", "guild_id season", "announced"),
    listing("league_winners", "guild_id user_id season board", "", later("The seasons in which you headed a board.")),
)
