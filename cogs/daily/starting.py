"""The buttons that start a run from the day's post. One on an old post starts today's run too."""

import asyncio
from weakref import WeakValueDictionary

from bot.chat.events import Admitting
from bot.chat.house import Click, Handler, House
from bot.chat.opening import let_in, link, open_table
from bot.chat.transport.reply import Reply
from bot.games.battle.gauntlet import Gauntlet
from bot.language import tr
from bot.render.cards import Card
from bot.sessions.opening import usual_opening
from cogs.daily import store
from cogs.daily.cards import ERASED, PRACTISE, RUN, TOGETHER, already_run_card, worded
from cogs.daily.scores import table_of
from cogs.league.preferences import calendar_of
from cogs.league.unrated import unrated_until

_starting: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()


async def _open(house: House, reply: Reply, *, solo: bool) -> None:
    await open_table(house, reply, usual_opening(Gauntlet)._replace(solo=solo), thread=True)


async def _run(house: House, click: Click) -> None:
    """Start the member's run of the day, or lead them to it. A double press waits, and so finds the first one's run."""
    reply = click.reply
    await house.events.ask(Admitting(reply))
    async with _starting.setdefault((reply.guild_id, reply.person.id), asyncio.Lock()):
        calendar, now = await calendar_of(house.database, reply.guild_id), house.scheduler.now()
        own = await store.own_try(house.database, reply.guild_id, calendar.day(now), reply.person.id)
        if own is None and await unrated_until(house.tables, reply.guild_id, reply.person.id):
            await reply.send(Card(content=tr(ERASED), rows=[worded(PRACTISE)]))
        elif own is None:
            await _open(house, reply, solo=True)
        elif (table := await table_of(house, own)) is None:
            await reply.send(already_run_card(own, calendar.day_ends(now)))
        elif await house.visibility.seen(reply, [table.channel_id], inside=True):
            await let_in(house, reply, table)
            await reply.send(tr("Your run is under way: {link}", link=link(house, table)))
        else:
            await reply.send(tr("Your run is under way, in a channel that you cannot see."))


VERBS: dict[str, Handler] = {
    RUN.action: _run,
    TOGETHER.action: lambda house, click: _open(house, click.reply, solo=False),
    PRACTISE.action: lambda house, click: _open(house, click.reply, solo=True),
}
