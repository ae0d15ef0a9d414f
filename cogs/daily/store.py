"""The Gauntlet's daily draws and scores."""

from typing import NamedTuple

from bot.content.text import clean_name
from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.league.store.hidden import unbarred
from cogs.league.store.names import UNKNOWN, listed_names
from cogs.league.store.results import ADD_TO_STANDINGS

TABLES = [
    listing("gauntlet_draws", "guild_id day", "draw"),
    listing("gauntlet_scores", "guild_id day user_id", "name session_id score", "Your Gauntlet run of each day."),
]
_NAMED = 200  # More than a message has room for.
_DAY = "guild_id = ? AND day = ?"
# A session that could not be read is ended without its commit hooks, which leaves its tries behind.
_VOID = "EXISTS (SELECT 1 FROM sessions WHERE sessions.id = gauntlet_scores.session_id AND sessions.status = 'broken')"


class Try(NamedTuple):
    """A member's counted run of a day, with no score while it is under way or if they did not see it out."""

    user_id: int
    name: str
    session_id: int
    score: int | None


async def load_draw(database: Database, guild_id: int, day: str) -> str | None:
    rows = await database.read("SELECT draw FROM gauntlet_draws WHERE guild_id = ? AND day = ?", guild_id, day)
    return rows[0][0] if rows else None


async def save_draw(database: Database, guild_id: int, day: str, draw: str) -> None:
    sql = "INSERT INTO gauntlet_draws (guild_id, day, draw) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    await database.write((sql, (guild_id, day, draw)))


async def tries(database: Database, guild_id: int, day: str) -> list[Try]:
    """List a day's tries, best first, and those with no score last. Those that can be shown have current names."""
    rows = await database.read(
        f"SELECT user_id, name, session_id, score FROM gauntlet_scores WHERE {_DAY} AND NOT {_VOID}"
        f" AND {unbarred('gauntlet_scores')} ORDER BY COALESCE(score, -1) DESC, session_id, name",
        guild_id,
        day,
    )
    names = await listed_names(database, guild_id, [row[0] for row in rows[:_NAMED]])
    return [Try(user, names.get(user) or clean_name(name) or UNKNOWN, *run) for user, name, *run in rows]


async def own_try(database: Database, guild_id: int, day: str, user_id: int) -> Try | None:
    sql = f"SELECT user_id, name, session_id, score FROM gauntlet_scores WHERE {_DAY} AND user_id = ? AND NOT {_VOID}"
    rows = await database.read(sql, guild_id, day, user_id)
    return Try(*rows[0]) if rows else None


async def days_run(database: Database, guild_id: int, user_id: int) -> list[str]:
    """List the days on which a member has a score, in order."""
    sql = "SELECT day FROM gauntlet_scores WHERE guild_id = ? AND user_id = ? AND score IS NOT NULL ORDER BY day"
    return [row[0] for row in await database.read(sql, guild_id, user_id)]


async def best_score(database: Database, guild_id: int, user_id: int) -> int:
    sql = "SELECT MAX(score) FROM gauntlet_scores WHERE guild_id = ? AND user_id = ?"
    return (await database.read(sql, guild_id, user_id))[0][0] or 0


def enter(guild_id: int, day: str, session_id: int, names: dict[int, str]) -> list[Statement]:
    """Spend the day's try of each of these users who still has it."""
    sql = (
        "INSERT INTO gauntlet_scores (guild_id, day, user_id, name, session_id) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT DO NOTHING"
    )
    return [
        (f"DELETE FROM gauntlet_scores WHERE {_DAY} AND {_VOID}", (guild_id, day)),
        *((sql, (guild_id, day, user_id, name, session_id)) for user_id, name in names.items()),
    ]


def credit(guild_id: int, day: str, session_id: int, board: str, period: str, *, cleared: bool) -> Statement:
    """Add a settled run to the standings of those for whom it counts."""
    sql = (
        "INSERT INTO league_standings (guild_id, user_id, period, board, score, won, played)"
        " SELECT guild_id, user_id, CAST(? AS TEXT), CAST(? AS TEXT), score, CAST(? AS BIGINT), 1"
        f" FROM gauntlet_scores WHERE {_DAY} AND session_id = ? AND score IS NOT NULL"
        f" {ADD_TO_STANDINGS}"
    )
    return sql, (period, board, int(cleared), guild_id, day, session_id)


def settle(guild_id: int, day: str, session_id: int, user_id: int, score: int) -> Statement:
    sql = f"UPDATE gauntlet_scores SET score = ? WHERE {_DAY} AND session_id = ? AND user_id = ?"
    return sql, (score, guild_id, day, session_id, user_id)


def give_back(guild_id: int, day: str, session_id: int) -> Statement:
    return f"DELETE FROM gauntlet_scores WHERE {_DAY} AND session_id = ?", (guild_id, day, session_id)
