"""What a season's review is made from. Each query walks a bounded stretch of one index."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.league.store.barred import unbarred
from cogs.league.store.results import Book

_NEITHER_BARRED = f"{unbarred('s')} AND {unbarred('s', 'rival_id')}"


class Upset(NamedTuple):
    """A win against the odds. `own` and `theirs` are the two members' figures before it, by the `measure` named."""

    user_id: int
    rival_id: int
    surprise: int
    board: str
    measure: str
    own: int
    theirs: int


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


def add_meeting(low: Book, high: Book, period: str, *, ahead: bool) -> Statement:
    """Count a game between two members. `ahead` is from the side of the one with the lower id."""
    sums = ", ".join(f"{one} = season_rivalries.{one} + excluded.{one}" for one in ("games", "ahead"))
    conflict = f"ON CONFLICT (guild_id, period, user_id, rival_id) DO UPDATE SET {sums}"
    return low.against(high, "season_rivalries", conflict, period=period, games=1, ahead=int(ahead))


def add_upset(winner: Book, loser: Book, period: str, upset: Upset) -> Statement:
    """Keep an upset, unless this winner has had a greater one over this loser in the season."""
    figures = dict(zip(Upset._fields[2:], upset[2:], strict=True))
    conflict = (
        "ON CONFLICT (guild_id, period, user_id, rival_id) DO UPDATE SET "
        + ", ".join(f"{one} = excluded.{one}" for one in figures)
        + " WHERE excluded.surprise > season_upsets.surprise"
    )
    return winner.against(loser, "season_upsets", conflict, period=period, **figures)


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
