"""The menu on a Watch card that backs a side."""

from bot.chat.house import Click, House
from bot.sessions import backing
from cogs.watch.cards import show, watched


async def back(house: House, click: Click) -> None:
    await house.require_unbarred(click.reply)
    session = await watched(house, click)
    table, side = house.tables.find(session.id), int(click.value)
    await backing.back(house.tables, table, click.reply.person, side, await house.broadcasts.timeline(session))
    house.delivery.refresh(table)
    await show(house, click.reply, await house.tables.recall(session.id))
