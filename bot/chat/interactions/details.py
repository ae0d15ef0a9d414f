"""The private card with what a board or a lobby has no room for."""

from bot.chat.house import Click, House
from bot.render.boards import players_card


async def show_details(house: House, click: Click) -> None:
    table = house.clicked(click)
    session, loop = await house.tables.committed(table), house.delivery.loop_of(table)
    card = loop.writer.details(session) if loop else None
    await click.reply.send(card or "There is nothing more to show: everything is on the board.")


async def show_players(house: House, click: Click) -> None:
    session = await house.tables.committed(house.clicked(click))
    await click.reply.send(players_card(session, click.reply.person.id))
