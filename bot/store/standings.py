"""What profiles and leaderboards read. Each query walks a bounded stretch of one index."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database

DRAWS = ".drawn"
"""Added to a board's key, this gives the key under which its drawn games are counted."""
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
    """A tournament's winner, with the number of members who entered it."""

    ended_at: int
    user_id: int | None
    name: str
    victor: str
    members: int


async def lines(
    database: Database, guild_id: int, board: str, period: str, beyond: Sequence[int] | None, most: int, *, down: bool
) -> list[Line]:
    sign, order = ("<", "DESC") if down else (">", "ASC")
    rows = await database.read(
        "SELECT s.score, s.won, s.user_id, s.played, COALESCE((SELECT p.name FROM league_players p"
        " WHERE p.guild_id = s.guild_id AND p.user_id = s.user_id), 'Someone'),"
        " COALESCE((SELECT d.played FROM league_standings d WHERE d.guild_id = s.guild_id AND d.user_id = s.user_id"
        " AND d.period = s.period AND d.board = ?), 0)"
        " FROM league_standings s WHERE s.guild_id = ? AND s.board = ? AND s.period = ?"
        + (f" AND (s.score, s.won, s.user_id) {sign} (?, ?, ?)" if beyond else "")
        + f" ORDER BY s.score {order}, s.won {order}, s.user_id {order} LIMIT ?",
        *(board + DRAWS, guild_id, board, period, *(beyond or ()), most),
    )
    return [Line(*row) for row in rows]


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


async def rename(database: Database, guild_id: int, user_id: int, name: str) -> None:
    """Bring a member's name up to date, if they are in the league at all."""
    if await database.read(f"SELECT 1 FROM league_players WHERE {_OWN} AND name <> ?", guild_id, user_id, name):
        await database.write((f"UPDATE league_players SET name = ? WHERE {_OWN}", (name, guild_id, user_id)))


async def champions(database: Database, guild_id: int, most: int, *, cup: bool) -> list[Champion]:
    rows = await database.read(
        "SELECT ended_at, user_id, name, victor, members FROM league_champions WHERE guild_id = ? AND cup = ?"
        " ORDER BY ended_at DESC, session_id DESC LIMIT ?",
        *(guild_id, int(cup), most),
    )
    return [Champion(*row) for row in rows]
