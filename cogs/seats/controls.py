"""The buttons that take a seat and close the seats, and the places where they are offered.

They name their session in the argument, since they appear on private cards in any channel.
"""

from contextlib import suppress

from msgspec.structs import replace

from bot.chat.events import Admitting, Finishing, OfferingSeats, Refusing, Watching
from bot.chat.house import Click, House
from bot.errors import RefusedError
from bot.games.munchkin.backstab.rules import Backstab
from bot.language import later, tr, translated
from bot.render.boards import Additions
from bot.render.cards import GREEN, Button, Card
from bot.render.text import escape
from bot.sessions.live.tables import OverError
from cogs.seats import service

OFFER = later("🪑 You can take a bot's seat. The game then earns nobody points or rating.")
UNRATED = later("No points or rating: a seat was taken in mid-game.")
_PLAYING = "move", "panel"


def _take_button(session_id: int) -> Button:
    return Button(f"take-seat:{session_id}", tr("Take a seat"), GREEN, "🪑")


async def take(house: House, click: Click) -> None:
    reply, table = click.reply, house.tables.find(int(click.control.argument))
    await house.events.ask(Admitting(reply))
    # A game can be watched from a channel that follows it, but is played only where its board is.
    if not await house.visibility.sees(reply.member(), reply.channel_id, reply.guild_id, table.channel_id):
        raise RefusedError("You cannot see the channel where that game is played, so you cannot take a seat.")
    async with house.tables.change(table) as session:
        taken = service.take(session, reply.person)
    await reply.send(
        tr(
            "🪑 You have taken over from **{bot_name}** in <#{channel_id}>. The board names you when "
            "it is your move. This game earns no points or rating.",
            bot_name=escape(translated(taken.bot_name)),
            channel_id=table.channel_id,
        )
    )
    house.greet(table, reply)


async def close(house: House, click: Click) -> None:
    async with house.tables.change(house.tables.find(int(click.control.argument))) as session:
        service.close(session, click.reply.person)
    await click.reply.send(tr("🔒 Nobody else can take a seat in this game."))


def add_to_watch(_: House, event: Watching) -> None:
    session = event.session
    if not service.why_refused(session, event.user_id):
        event.lines.append(tr(OFFER))
        event.buttons.append(_take_button(session.id))
    elif session.member_of(event.user_id) == session.attendance.host and not service.why_closed(session):
        event.lines.append(
            tr("🪑 Until round {OPEN_ROUNDS} ends, a passer-by can take a bot's seat.", OPEN_ROUNDS=service.OPEN_ROUNDS)
        )
        event.buttons.append(Button(f"close-seats:{session.id}", tr("Close seats"), emoji="🔒"))


async def add_to_play(house: House, event: OfferingSeats) -> None:
    for one in event.tables if event.mode is Backstab else ():
        with suppress(OverError):
            if not service.why_refused(await house.tables.committed(one.table), event.reply.person.id):
                event.seats.append((one, _take_button(one.table.id)))
                return


async def offer_instead(house: House, event: Refusing) -> None:
    """Offer a seat to a passer-by who has pressed a player's control."""
    table = house.tables.by_id.get(event.control.session)
    if table is None or event.control.verb not in _PLAYING:
        return
    if not service.why_refused(await house.tables.committed(table), event.reply.person.id):
        await house.events.ask(Admitting(event.reply))
        await event.reply.send(
            Card(
                content=tr("You have no seat in this game.\n{amount}", amount=tr(OFFER)),
                rows=[[_take_button(table.id)]],
            )
        )
        event.answered = True


def add_to_board(_: House, board: Additions) -> None:
    # A phone has room for one such line, and the backers' comes first.
    if not any(board.footer) and not service.why_closed(board.session):
        board.footer.append(tr("🪑 Bots' seats are open: press Watch."))


def add_to_finale(_: House, event: Finishing) -> None:
    if service.seats_taken(event.session):
        event.card = replace(event.card, footer=f"{tr(UNRATED)} {event.card.footer}".strip())
