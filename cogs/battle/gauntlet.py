"""The daily Gauntlet: each server's run of the day, and whose run counts."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakValueDictionary

from bot.chat.house import House
from bot.content.shipped import content_of
from bot.games.battle.daily import screened_draw
from bot.games.battle.gauntlet import Gauntlet, Options
from bot.league.boards import ALL_TIME, ranking_board
from bot.league.preferences import calendar_of
from bot.sessions.session import Session
from bot.store import names
from bot.store.battle import gauntlet as store
from bot.store.database import Database
from bot.store.engine import Statement

_screening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
# A screening takes seconds. Several in the shared pool would hold up every game's end, which needs a thread from it.
_THREAD = ThreadPoolExecutor(1, "screening")


async def today(house: House, guild_id: int) -> str:
    return (await calendar_of(house.database, guild_id)).day(house.scheduler.now())


async def todays_options(house: House, guild_id: int) -> Options:
    """Give a server's run for the day. Tables that open together wait for one screening."""
    content, day = content_of(Gauntlet), await today(house, guild_id)
    async with _screening.setdefault(guild_id, asyncio.Lock()):
        draw = await store.load_draw(house.database, guild_id, day)
        if draw is None:
            draw = await asyncio.get_running_loop().run_in_executor(_THREAD, screened_draw, content, guild_id, day)
            await store.save_draw(house.database, guild_id, day, draw)
    return Options(content.party, day, draw)


async def record_run(database: Database, session: Session) -> list[Statement]:
    """Spend the players' try when a run starts, and store its score when it ends."""
    if not isinstance(session.game, Gauntlet):
        return []
    run = session.guild_id, session.options.day, session.id
    if session.live:
        seated = [session.members[seat.member] for seat in session.attendance.seats if seat.member in session.members]
        enrolments = [names.enrol(session.guild_id, one.id, one.own_name, one.username) for one in seated]
        return [*enrolments, *store.enter(*run, {one.id: one.own_name for one in seated})]
    if session.status == "broken":
        return [store.give_back(*run)]
    view, board = session.game.view(None), ranking_board(Gauntlet)
    # The month is that of the run's end, as for any game: the season of its day may have closed by then.
    month = (await calendar_of(database, session.guild_id)).month((session.ended_at or session.opened_at) / 1000)
    totals = [store.credit(*run, board, period, cleared=view.cleared()) for period in (ALL_TIME, month)]
    return [store.settle(*run, view.score()), *totals]
