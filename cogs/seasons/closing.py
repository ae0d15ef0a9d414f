"""Closing the seasons that are over. A month in which nothing was played is no season."""

from typing import NamedTuple

from bot.store.database import Database
from cogs.league.boards import page_of
from cogs.league.calendar import Calendar
from cogs.league.cards.leaderboard import all_boards
from cogs.seasons import store

GRACE_SECONDS = 5
"""How long after midnight a game that ended before it may still be on its way to the database."""
PATIENCE_SECONDS = 86_400
"""How long a season waits for a game whose standings could not be stored."""


async def _leaders(database: Database, guild_id: int, board: str, season: str) -> list[int]:
    """List all who share first place on a board, if it took a score above zero."""
    leaders: list[int] = []
    cursor = None
    while True:
        page = await page_of(database, guild_id, board, season, cursor)
        first = [line.user_id for place, line in page.lines if place == 1 and line.score > 0]
        leaders += first
        if len(first) < len(page.lines) or not (cursor := page.later):
            return leaders


async def close_seasons(database: Database, guild_id: int, calendar: Calendar, now: float) -> bool:
    """Store the winners of each season that is over and not closed yet. Return False if the last must still wait."""
    pending_since = await store.first_unsettled(database, guild_id, int(1000 * (now - PATIENCE_SECONDS)))
    open_from = calendar.month(min(now - GRACE_SECONDS, pending_since / 1000 if pending_since else now))
    boards = [*all_boards()]
    last = next(iter(await store.closed(database, guild_id, 1)), "")
    while season := await store.first_played(database, guild_id, boards, last, open_from):
        winners = [(board, user) for board in boards for user in await _leaders(database, guild_id, board, season)]
        await database.write(*store.close(guild_id, season, winners))
        last = season
    return open_from == calendar.month(now)


class SeasonsClosed(NamedTuple):
    """The event that is published once a server's seasons that are over have been closed."""

    guild_id: int
