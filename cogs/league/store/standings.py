"""What profiles and leaderboards read. Each query walks a bounded stretch of one index."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.language import tr
from bot.store.database import Database
from cogs.league.store.hidden import unbarred
from cogs.league.store.names import UNKNOWN, listed_names

DRAWS = ".drawn"
"""Added to a board's key, this gives the key under which its drawn games are counted."""
PLACES_COUNTED = 500
_OWN = "guild_id = ? AND user_id = ?"


class Line(NamedTuple):
    """A member's totals on a board, which is ordered by the first three."""

    score: int
    won: int
    user_id: int
    played: int
    name: str
    drawn: int = 0


class Totals(NamedTuple):
    """One member's figures on a board."""

    score: int = 0
    won: int = 0
    played: int = 0


class Result(NamedTuple):
    """A recent game."""

    board: str
    verdict: str
    place: int
    rating_change: int | None


class Profile(NamedTuple):
    """All that the league holds of a member. `totals` are by board, and `feats` are the newest first."""

    streak: int
    totals: dict[str, Totals]
    crowns: list[str]
    feats: list[str]
    recent: list[Result]


class Champion(NamedTuple):
    """A tournament's winning fighter, the number of members who entered, and the name of the fighter's own member."""

    ended_at: int
    session_id: int
    user_id: int | None
    name: str
    victor: str
    members: int
    cup_name: str
    member: str


async def _lines(database: Database, guild_id: int, board: str, period: str, rest: str, *values: int) -> list[Line]:
    rows = await database.read(
        "SELECT s.score, s.won, s.user_id, s.played,"
        " COALESCE((SELECT d.played FROM league_standings d WHERE d.guild_id = s.guild_id AND d.user_id = s.user_id"
        " AND d.period = s.period AND d.board = ?), 0)"
        f" FROM league_standings s WHERE s.guild_id = ? AND s.board = ? AND s.period = ?"
        f" AND {unbarred('s')} {rest}",
        *(board + DRAWS, guild_id, board, period, *values),
    )
    names = await listed_names(database, guild_id, [row[2] for row in rows])
    return [
        Line(score, won, user, played, names.get(user, tr(UNKNOWN)), drawn) for score, won, user, played, drawn in rows
    ]


async def lines(
    database: Database, guild_id: int, board: str, period: str, beyond: Sequence[int] | None, most: int, *, down: bool
) -> list[Line]:
    sign, order = ("<", "DESC") if down else (">", "ASC")
    start = f"AND (s.score, s.won, s.user_id) {sign} (?, ?, ?)" if beyond else ""
    rest = f"{start} ORDER BY s.score {order}, s.won {order}, s.user_id {order} LIMIT ?"
    return await _lines(database, guild_id, board, period, rest, *(beyond or ()), most)


async def played_boards(database: Database, guild_id: int, boards: Sequence[str], period: str) -> set[str]:
    """Return those of the boards that have a line."""
    one = (
        "SELECT CAST(? AS TEXT) WHERE EXISTS"
        " (SELECT 1 FROM league_standings WHERE guild_id = ? AND board = ? AND period = ?)"
    )
    values = [value for board in boards for value in (board, guild_id, board, period)]
    return {row[0] for row in await database.read(" UNION ALL ".join([one] * len(boards)), *values)}


async def count_above(
    database: Database, guild_id: int, board: str, period: str, figures: Sequence[int], most: int = 2**31
) -> int:
    """Count the lines, up to `most`, that come before a score and wins, or before a score, wins and member."""
    *equal, last = figures
    columns = ", ".join(("s.score", "s.won", "s.user_id")[: len(figures)])
    # With ">" on part of the index's key, SQLite would step through every line that ties.
    rows = await database.read(
        "SELECT COUNT(*) FROM (SELECT 1 FROM league_standings s WHERE s.guild_id = ? AND s.board = ? AND s.period = ?"
        f" AND {unbarred('s')} AND ({columns}) >= ({', '.join('?' * len(figures))})"
        " ORDER BY s.score, s.won, s.user_id LIMIT ?) AS above",
        *(guild_id, board, period, *equal, last + 1, most),
    )
    return int(rows[0][0])


async def own_line(database: Database, guild_id: int, board: str, period: str, user_id: int) -> tuple[int, Line] | None:
    """Return a member's place and line. Any place below `PLACES_COUNTED` is given as the one just below it."""
    found = await _lines(database, guild_id, board, period, "AND s.user_id = ?", user_id)
    if not found:
        return None
    return 1 + await count_above(database, guild_id, board, period, found[0][:2], PLACES_COUNTED), found[0]


async def profile(database: Database, guild_id: int, user_id: int, period: str) -> Profile:
    key = guild_id, user_id
    streak = await database.read(f"SELECT streak FROM league_players WHERE {_OWN}", *key)
    totals = await database.read(
        f"SELECT board, score, won, played FROM league_standings WHERE {_OWN} AND period = ?", *key, period
    )
    crowns = await database.read(f"SELECT board FROM league_reigns WHERE {_OWN} ORDER BY board", *key)
    feats = await database.read(
        f"SELECT feat FROM league_achievements WHERE {_OWN} ORDER BY earned_at DESC, feat", *key
    )
    recent = await database.read(
        f"SELECT board, verdict, place, rating_change FROM league_results WHERE {_OWN}"
        " ORDER BY ended_at DESC, session_id DESC",
        *key,
    )
    return Profile(
        streak[0][0] if streak else 0,
        {board: Totals(*figures) for board, *figures in totals},
        [row[0] for row in crowns],
        [row[0] for row in feats],
        [Result(*row) for row in recent],
    )


async def champions(
    database: Database, guild_id: int, most: int, *, cup: bool, before: Sequence[int] = ()
) -> list[Champion]:
    """List champions from the latest, or from the one before a given end and session."""
    start = "AND (ended_at, session_id) < (?, ?)" if before else ""
    rows = await database.read(
        "SELECT ended_at, session_id, user_id, name, victor, members, cup_name FROM league_champions"
        f" WHERE guild_id = ? AND cup = ? AND {unbarred('league_champions')} {start}"
        " ORDER BY ended_at DESC, session_id DESC LIMIT ?",
        *(guild_id, int(cup), *before, most),
    )
    names = await listed_names(database, guild_id, [row[2] for row in rows if row[2] is not None])
    return [Champion._make((*row, names.get(row[2], ""))) for row in rows]
