"""What a server's moderators have set for its league."""

import asyncio
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.store.database import Database
from bot.store.engines.base import Row, Statement
from cogs.league.calendar import Calendar
from cogs.league.store import erasures

_COLUMNS = "guild_id, channel_id, role_id, daily, news_since, zone, moved_at, moved_on"


class League(NamedTuple):
    """With no channel, nothing is posted. `news_since` is the month in which the server asked for its posts."""

    guild_id: int
    channel_id: int | None = None
    role_id: int | None = None
    daily: bool = False
    news_since: str = ""
    calendar: Calendar = Calendar()


def _league(row: Row) -> League:
    guild_id, channel_id, role_id, daily, news_since, *calendar = row
    return League(guild_id, channel_id, role_id, bool(daily), news_since, Calendar(*calendar))


async def league_of(database: Database, guild_id: int) -> League:
    rows = await database.read(f"SELECT {_COLUMNS} FROM leagues WHERE guild_id = ?", guild_id)
    return _league(rows[0]) if rows else League(guild_id)


async def calendar_of(database: Database, guild_id: int) -> Calendar:
    return (await league_of(database, guild_id)).calendar


async def every_league(database: Database) -> list[League]:
    """List the leagues on this process's shards that have a channel or a role."""
    asked = f"(channel_id IS NOT NULL OR role_id IS NOT NULL) AND {database.shards.condition}"
    return [_league(row) for row in await database.read(f"SELECT {_COLUMNS} FROM leagues WHERE {asked}")]


async def save_league(database: Database, league: League, *also: Statement) -> None:
    row = league.guild_id, league.channel_id, league.role_id, int(league.daily), league.news_since, *league.calendar
    statements: list[Statement] = [
        ("DELETE FROM leagues WHERE guild_id = ?", (league.guild_id,)),
        (f"INSERT INTO leagues ({_COLUMNS}) VALUES ({', '.join('?' * len(row))})", row),
    ]
    # Members who erased their data stay unrated to the end of that day, which a move west makes longer.
    if (lapse := await erasures.last_lapse(database, league.guild_id)) is not None:
        day = (await calendar_of(database, league.guild_id)).day(lapse - 1)
        statements.append(erasures.extend(league.guild_id, league.calendar.end_of(day)))
    await database.write(*statements, *also)


_league_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def league_lock(guild_id: int) -> asyncio.Lock:
    """Return the lock to hold from reading a server's league settings to saving them."""
    return _league_locks.setdefault(guild_id, asyncio.Lock())
