"""Showing the Gauntlet's scores: the day's table, a run's line to share, and streaks."""

from contextlib import suppress

from bot.chat.house import Click, Handler, House
from bot.errors import RefusedError
from bot.games.battle.gauntlet import Gauntlet
from bot.render.battle import scores as words
from bot.sessions.live.tables import OverError, Table
from cogs.daily import store
from cogs.daily.routes import today
from cogs.daily.runs import finishers
from cogs.daily.store import Try
from cogs.daily.streaks import streak_of
from cogs.league.events import ListingProfile
from cogs.league.names import store_names
from cogs.league.preferences import calendar_of
from cogs.league.store import barred
from cogs.league.unrated import unrated_until

NOT_YOURS = "Only those who saw a run out can share it. Make your own with /battle start rules:gauntlet."


async def table_of(house: House, one: Try) -> Table | None:
    """Return the table of a try that is under way, unless its member has left it or been put out."""
    with suppress(OverError):
        table = house.tables.find(one.session_id)
        if (await house.tables.committed(table)).seats_of(one.user_id):
            return table
    return None


async def _why_unlisted(house: House, guild_id: int, day: str, user_id: int) -> str:
    if await barred.among(house.database, guild_id, [user_id]):
        return words.BARRED
    if await store.own_try(house.database, guild_id, day, user_id):
        return words.FORFEITED
    return words.ERASED if await unrated_until(house.tables, guild_id, user_id) else words.NOT_RUN


async def _show_scores(house: House, click: Click) -> None:
    reply, now = click.reply, house.scheduler.now()
    await store_names(house.database, reply.guild_id, reply.person)
    calendar = await calendar_of(house.database, reply.guild_id)
    day = calendar.day(now)
    stored = await store.tries(house.database, reply.guild_id, day)
    tries = [one for one in stored if one.score is not None or await table_of(house, one)]
    if own := next((one for one in tries if one.user_id == reply.person.id), None):
        yours = words.standing(tries, own, click.control.session)
    else:
        yours = await _why_unlisted(house, reply.guild_id, day, reply.person.id)
    await reply.send(words.scores_card(day, tries, yours, calendar.day_ends(now)))


async def _share(house: House, click: Click) -> None:
    session, user_id = await house.tables.recall(click.control.session), click.reply.person.id
    if not isinstance(session.game, Gauntlet) or all(one.id != user_id for one in finishers(session)):
        raise RefusedError(NOT_YOURS)
    day, streak = session.options.day, None
    own = await store.own_try(house.database, session.guild_id, day, user_id)
    if own and own.session_id == session.id:
        days = await store.days_run(house.database, session.guild_id, user_id)
        streak = streak_of([one for one in days if one <= day], day).days
    await click.reply.send(words.share_card(day, session.game.view(None), streak))


async def profile_facts(house: House, guild_id: int, user_id: int) -> list[tuple[str, str]]:
    days = await store.days_run(house.database, guild_id, user_id)
    if not days:
        return []
    best = await store.best_score(house.database, guild_id, user_id)
    return [("Best Gauntlet score", f"{best:,}"), words.streak_fact(streak_of(days, await today(house, guild_id)))]


VERBS: dict[str, Handler] = {words.SCORES.action: _show_scores, words.SHARE.action: _share}


async def list_profile(house: House, event: ListingProfile) -> None:
    event.facts += await profile_facts(house, event.guild_id, event.user_id)
