"""Daily limits on what a member can earn where no pair's allowance applies."""

from collections.abc import Sequence

from bot.store.database import Database
from cogs.league.store import results as sql

DAILY_GAMES = 3
BIG_TABLES, COMPETITIONS, CUPS, SHOWS_CALLED, BACKINGS = "big_tables", "competitions", "cups", "shows", "backings"
LIMITS = dict.fromkeys((BIG_TABLES, COMPETITIONS, CUPS, SHOWS_CALLED), DAILY_GAMES) | {BACKINGS: 10}


async def exhausted(database: Database, guild_id: int, day: str, users: Sequence[int]) -> set[tuple[int, str]]:
    """Return each member and kind for which the day's allowance is used up."""
    uses = await sql.allowances_used(database, guild_id, day, users)
    return {(user_id, kind) for user_id, kind, used in uses if used >= LIMITS[kind]}
