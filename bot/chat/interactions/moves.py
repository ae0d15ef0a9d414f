"""Making moves, and the private card on which a seat sees and plays its secrets."""

from bot.chat.house import Click, House
from bot.errors import RefusedError
from bot.language import tr
from bot.render.boards import private_card
from bot.render.cards import Card
from bot.render.look import look_of
from bot.sessions import play
from bot.sessions.session import Person, Session


class _WarnedError(RefusedError):
    """A move from the board is held back, so that its seat can read a warning and choose on its private card."""


def _warn(session: Session, click: Click) -> None:
    if warn := look_of(session.mode).warning:
        seat = play.acting_seat(session, click.reply.person, click.control.number)
        if warning := warn(play.game_of(session).view(seat), seat, click.value):
            raise _WarnedError(warning)


def _own_card(session: Session, person: Person, note: str = "") -> Card | None:
    game, seats = play.game_of(session), play.own_seats(session, person)
    return private_card(session, game, next((seat for seat in seats if seat in play.asked(game)), seats[0]), note)


async def show_private(house: House, click: Click) -> None:
    table = house.clicked(click)
    card = _own_card(await house.tables.committed(table), click.reply.person)
    await click.reply.replace(card or tr("This game keeps no secrets: everything is on the board."))


async def move(house: House, click: Click) -> None:
    """Make a move. The board itself answers it, unless it was made on the seat's private card or needs a receipt."""
    table, reply = house.clicked(click), click.reply
    try:
        async with house.tables.change(table) as session:
            prompt = play.game_of(session).prompt()
            secret = reply.from_private or bool(prompt and prompt.together and look_of(session.mode).receipts)
            if not (reply.from_private or (prompt and prompt.together)):
                _warn(session, click)
            play.move(session, reply.person, click.control.number, click.value.split("+"))
    except _WarnedError as warning:
        await reply.replace(_own_card(await house.tables.committed(table), reply.person, str(warning)) or str(warning))
        return
    except RefusedError:
        session = await house.tables.committed(table)
        if not reply.from_private or not session.live or session.number == click.control.number:
            raise
        note = tr("The game had moved on, so nothing was played. This is how it stands now.")
        card = _own_card(session, reply.person, note)
    else:
        card = _own_card(session, reply.person) if secret and session.live else None
        # As the first response, a receipt would leave a token that cannot edit the board. So it follows, if need be.
        lend = not reply.from_private and (card is None or house.delivery.lacks_token(table))
        house.delivery.hand_over(table, reply, lend=lend)
        if lend and card:
            await reply.answered()
    if card or reply.from_private:
        await reply.replace(card or tr("The game is over."))
