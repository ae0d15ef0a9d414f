"""The daily Gauntlet: each server's run of the day, and its scores."""

import asyncio
from weakref import WeakValueDictionary

from bot.chat.house import Click, House
from bot.content.shipped import content_of
from bot.games.battle.daily import screened_draw
from bot.games.battle.gauntlet import Gauntlet, Options
from bot.league.boards import day_of
from bot.render.battle.gauntlet import scores_card
from bot.sessions.names import store_names
from bot.sessions.session import Seat, Session
from bot.settings import DAY
from bot.store import names
from bot.store.battle import gauntlet as store
from bot.store.database import Database
from bot.store.engine import Statement

NOT_RUN_YET = (
    "That would give away today's Gauntlet. Run it first with /battle start rules:gauntlet, or come back tomorrow."
)
STILL_RUNNING = "That would give away the Gauntlet that you are running. Finish your own run first."
_screening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def todays_options(house: House, guild_id: int) -> Options:
    """Give a server's run for the day. Tables that open together wait for one screening."""
    content, day = content_of(Gauntlet), day_of(house.scheduler.now())
    async with _screening.setdefault(guild_id, asyncio.Lock()):
        draw = await store.load_draw(house.database, guild_id, day)
        if draw is None:
            draw = await asyncio.to_thread(screened_draw, content, guild_id, day)
            await store.save_draw(house.database, guild_id, day, draw)
    return Options(content.party, day, draw)


async def record_run(_: Database, session: Session) -> list[Statement]:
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
    return [store.settle(*run, session.game.view(None).score())]


async def route_spoiler(house: House, session: Session, user_id: int) -> str | None:
    """Keep a run from anyone outside it whose own scoring run of that route is under way, or still to come."""
    day, member = session.options.day, session.member_of(user_id)
    if member is not None and Seat(member) in session.attendance.seats:
        return None
    finished = await store.has_finished(house.database, session.guild_id, day, user_id)
    if finished is None:
        return NOT_RUN_YET if day == day_of(house.scheduler.now()) else None
    return None if finished else STILL_RUNNING


async def show_scores(house: House, click: Click) -> None:
    reply, now = click.reply, house.scheduler.now()
    await store_names(house.database, reply.guild_id, reply.person)
    tries = await store.tries(house.database, reply.guild_id, day_of(now))
    midnight = (now // DAY + 1) * DAY
    await reply.send(scores_card(day_of(now), tries, reply.person.id, click.control.session, midnight))
