"""The Gauntlet's route of the day, which is the same in every server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from functools import partial
from weakref import WeakKeyDictionary

from bot.chat.house import House, Organiser
from bot.child_process import ChildProcess
from bot.content.shipped import content_of
from bot.games.battle.daily import screened_draw
from bot.games.battle.gauntlet import Gauntlet, Options
from cogs.daily import store
from cogs.league.calendar import Calendar
from cogs.league.preferences import calendar_of

START_SECONDS = 60
"""The time that start-up has to itself before anything is screened ahead of need."""
BEHIND_SECONDS = timedelta(hours=12).total_seconds()
"""How far the last time zone is behind UTC."""
AHEAD_SECONDS = timedelta(hours=15).total_seconds()
"""An hour more than the first time zone is ahead of UTC."""
DAYS_KEPT = 4
LONGEST_SECONDS = 300
# A screening takes seconds. In the shared pool it could hold up a game's end, which needs a thread from there.
_THREAD = ThreadPoolExecutor(1, "screening")
_screenings: WeakKeyDictionary[House, dict[str, asyncio.Future[str]]] = WeakKeyDictionary()


def _screen(day: str) -> str:
    with closing(ChildProcess(LONGEST_SECONDS)) as process:
        return process.call(partial(screened_draw, content_of(Gauntlet), day))


async def _screened(house: House, day: str) -> str:
    """Return a day's draw. It depends only on the date and the content, so every process finds the same."""
    days = _screenings.setdefault(house, {})
    if day not in days:
        if len(days) == DAYS_KEPT:
            del days[min(days)]
        days[day] = asyncio.get_running_loop().run_in_executor(_THREAD, _screen, day)
    try:
        return await asyncio.shield(days[day])
    except OSError:
        days.pop(day, None)  # The child could not start or was killed, so the next caller tries again.
        raise


async def _screen_ahead(house: House) -> None:
    """Screen each day that some time zone is in or near, and set the alarm for the next."""
    utc, now = Calendar(), house.scheduler.now()
    next_due = utc.day_ends(now + AHEAD_SECONDS) - AHEAD_SECONDS
    house.scheduler.at(_screen_ahead, next_due, partial(_screen_ahead, house))
    for moment in (now, now + AHEAD_SECONDS, now - BEHIND_SECONDS):
        await _screened(house, utc.day(moment))


def start_screening(house: House) -> None:
    house.scheduler.after(_screen_ahead, START_SECONDS, partial(_screen_ahead, house))


async def today(house: House, guild_id: int) -> str:
    return (await calendar_of(house.database, guild_id)).day(house.scheduler.now())


async def draw_of(house: House, guild_id: int, day: str) -> str:
    """Return a server's draw for a day. It is stored, so that an upgrade cannot change it in mid-day."""
    draw = await store.load_draw(house.database, guild_id, day)
    if draw is None:
        draw = await _screened(house, day)
        await store.save_draw(house.database, guild_id, day, draw)
    return draw


class DailyOrganiser(Organiser):
    """Sets every Gauntlet on the day's route."""

    async def options(self, guild_id: int, chosen: object) -> Options:
        day = await today(self.house, guild_id)
        return Options(content_of(Gauntlet).party, day, await draw_of(self.house, guild_id, day))
