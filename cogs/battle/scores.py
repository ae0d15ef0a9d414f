"""Showing the Gauntlet's scores: the day's table, a run's line to share, and streaks."""

from bot.chat.house import Click, Handler, House
from bot.errors import RefusedError
from bot.games.battle.gauntlet import Gauntlet
from bot.league.preferences import calendar_of
from bot.league.streaks import streak_of
from bot.render.battle.scores import SCORES, SHARE, scores_card, share_card, streak_fact
from bot.sessions.names import store_names
from bot.sessions.session import Seat
from bot.store.battle import gauntlet as store
from cogs.battle.gauntlet import today

NOT_YOURS = "Only those who made a run can share it. Make your own with /battle start rules:gauntlet."


async def _show_scores(house: House, click: Click) -> None:
    reply, now = click.reply, house.scheduler.now()
    await store_names(house.database, reply.guild_id, reply.person)
    calendar = await calendar_of(house.database, reply.guild_id)
    day = calendar.day(now)
    tries = await store.tries(house.database, reply.guild_id, day)
    await reply.send(scores_card(day, tries, reply.person.id, click.control.session, calendar.day_ends(now)))


async def _share(house: House, click: Click) -> None:
    session, user_id = await house.tables.recall(click.control.session), click.reply.person.id
    member = session.member_of(user_id)
    if not isinstance(session.game, Gauntlet) or member is None or Seat(member) not in session.attendance.seats:
        raise RefusedError(NOT_YOURS)
    day, streak = session.options.day, None
    own = await store.own_try(house.database, session.guild_id, day, user_id)
    if own and own.session_id == session.id:
        days = await store.days_run(house.database, session.guild_id, user_id)
        streak = streak_of([one for one in days if one <= day], day).days
    await click.reply.send(share_card(day, session.game.view(None), streak))


async def profile_facts(house: House, guild_id: int, user_id: int) -> list[tuple[str, str]]:
    days = await store.days_run(house.database, guild_id, user_id)
    return [streak_fact(streak_of(days, await today(house, guild_id)))] if days else []


VERBS: dict[str, Handler] = {SCORES.action: _show_scores, SHARE.action: _share}
