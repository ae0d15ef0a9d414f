"""The private tip that comes with a member's first game of each ruleset."""

import logging

from bot.chat.events import PlayerArrived
from bot.chat.house import House
from bot.errors import StoreError
from bot.render.look import look_of
from cogs.play import cards, store

log = logging.getLogger(__name__)


def _keep_board_last(house: House, event: PlayerArrived) -> None:
    """Post the board again below a tip that came after the game began, as it does where there was no lobby."""
    session = event.session
    if session.mode.seating.watched:  # A show has no buttons to push away, and no click would renew its token.
        return
    table = house.tables.by_id.get(session.id)
    if table and session.live and session.channel_id == event.reply.channel_id:
        house.delivery.repost(table, event.reply)


async def give_tip(house: House, event: PlayerArrived) -> None:
    """Send the tip if it is new to the member. One that does not arrive is left for their next table."""
    reply, session = event.reply, event.session
    mode = session.mode
    user_id = reply.person.id
    key = cards.key_of(mode)
    house.delivery.private_answers.clear_at_start(session, reply)
    if not look_of(mode).tip:
        return
    in_lobby = session.game is None  # If so the tip is cleared as the game starts, however soon that is.
    try:
        if not await store.given(house.database, user_id, key) and await reply.postscript(cards.tip(mode)):
            if not in_lobby:
                _keep_board_last(house, event)
            await house.database.write(store.add(session.id, user_id, key))
    except StoreError as error:
        log.warning("session %s: a tip could not be looked up or noted: %s", session.id, error)
