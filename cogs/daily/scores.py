"""Showing the Gauntlet's scores: the day's table, a run's line to share, and streaks."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.chat.house import Click, Handler, House
from bot.errors import RefusedError
from bot.games.battle.gauntlet import Gauntlet
from bot.language import later, number, tr, trn
from bot.render.boards import Additions
from bot.sessions.live.tables import OverError, Table
from cogs.daily import cards, store
from cogs.daily.routes import today
from cogs.daily.runs import finishers
from cogs.daily.store import Try
from cogs.league.calendar import day_after
from cogs.league.events import ListingProfile
from cogs.league.names import store_names
from cogs.league.preferences import calendar_of
from cogs.league.store import hidden as barred
from cogs.league.unrated import unrated_until

NOT_YOURS = later("Only those who saw a run out can share it. Make your own with /battle start rules:gauntlet.")


class Streak(NamedTuple):
    """The days in a row up to now, and the most that there have ever been."""

    days: int = 0
    longest: int = 0


def streak_of(days: Sequence[str], today: str) -> Streak:
    """Measure days that come in order. A streak that reached yesterday is alive, since today is not over."""
    length, longest, due = 0, 0, ""
    for day in days:
        length = length + 1 if day == due else 1
        longest, due = max(longest, length), day_after(day)
    return Streak(length if due >= today else 0, longest)


async def table_of(house: House, one: Try) -> Table | None:
    """Return the table of a try that is under way, unless its member has left it or been put out."""
    with suppress(OverError):
        table = house.tables.find(one.session_id)
        if (await house.tables.committed(table)).seats_of(one.user_id):
            return table
    return None


async def _why_unlisted(house: House, guild_id: int, day: str, user_id: int) -> str:
    if await barred.among(house.database, guild_id, [user_id]):
        return tr(cards.BARRED)
    if await store.own_try(house.database, guild_id, day, user_id):
        return tr(cards.FORFEITED)
    return tr(cards.ERASED) if await unrated_until(house.tables, guild_id, user_id) else tr(cards.NOT_RUN)


async def _show_scores(house: House, click: Click) -> None:
    reply, now = click.reply, house.scheduler.now()
    await store_names(house.database, reply.guild_id, reply.person)
    calendar = await calendar_of(house.database, reply.guild_id)
    day = calendar.day(now)
    stored = await store.tries(house.database, reply.guild_id, day)
    tries = [one for one in stored if one.score is not None or await table_of(house, one)]
    if own := next((one for one in tries if one.user_id == reply.person.id), None):
        yours = cards.standing(tries, own, click.control.session)
    else:
        yours = await _why_unlisted(house, reply.guild_id, day, reply.person.id)
    await reply.send(cards.scores_card(day, tries, yours, calendar.day_ends(now)))


async def _share(house: House, click: Click) -> None:
    session, user_id = await house.tables.recall(click.control.session), click.reply.person.id
    if not isinstance(session.game, Gauntlet) or all(one.id != user_id for one in finishers(session)):
        raise RefusedError(NOT_YOURS)
    day, streak = session.options.day, None
    own = await store.own_try(house.database, session.guild_id, day, user_id)
    if own and own.session_id == session.id:
        days = await store.days_run(house.database, session.guild_id, user_id)
        streak = streak_of([one for one in days if one <= day], day).days
    await click.reply.send(cards.share_card(day, session.game.view(None), streak))


async def list_profile(house: House, event: ListingProfile) -> None:
    if days := await store.days_run(house.database, event.guild_id, event.user_id):
        best = await store.best_score(house.database, event.guild_id, event.user_id)
        streak = streak_of(days, await today(house, event.guild_id))
        now = trn("🔥 {count} day", "🔥 {count} days", streak.days) if streak.days else tr("none now")
        event.facts += [
            (tr("Best Gauntlet score"), f"{best:,}"),
            (tr("Daily streak"), tr("{now}, best {longest}", now=now, longest=number(streak.longest))),
        ]


def add_buttons(_: House, additions: Additions) -> None:
    session = additions.session
    if session.mode is Gauntlet and session.game is None:
        additions.buttons.extend(cards.worded(cards.SCORES))
    elif session.mode is Gauntlet and not session.live:
        additions.afterwards += cards.worded(cards.SHARE, cards.SCORES)


VERBS: dict[str, Handler] = {cards.SCORES.action: _show_scores, cards.SHARE.action: _share}
