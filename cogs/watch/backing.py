"""The menu on a Watch card that backs a side."""

from bot.chat.events import Admitting
from bot.chat.house import Click, House
from bot.sessions.events import Loading
from cogs.league.backings import Backings
from cogs.watch import calls as backing
from cogs.watch import store
from cogs.watch.broadcasts import Broadcasts
from cogs.watch.controls import show, watched


async def back(house: House, click: Click) -> None:
    await house.events.ask(Admitting(click.reply))
    session = await watched(house, click)
    table, side = house.tables.find(session.id), int(click.value)
    await backing.back(house.tables, table, click.reply.person, side, await house.service(Broadcasts).timeline(session))
    house.delivery.refresh(table)
    await show(house, click.reply, await house.tables.recall(session.id))


async def attach(house: House, event: Loading) -> None:
    if (session := event.session).game and session.revision:
        session.attached.put(Backings({one.user_id: one for one in await store.load(house.database, session.id)}))
