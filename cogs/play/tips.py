"""The private tip that comes with a member's first game of each ruleset."""

import logging

from bot.chat.events import PlayerArrived
from bot.chat.house import House
from bot.errors import StoreError
from bot.render.look import look_of
from cogs.play import cards, store

log = logging.getLogger(__name__)


async def give_tip(house: House, event: PlayerArrived) -> None:
    """Send the tip if it is new to the member. One that does not arrive is left for their next table."""
    reply, session = event.reply, event.session
    mode = session.mode
    user_id = reply.person.id
    key = cards.key_of(mode)
    if not look_of(mode).tip:
        return
    try:
        if not await store.given(house.database, user_id, key) and await reply.postscript(cards.tip(mode)):
            await house.database.write(store.add(session.id, user_id, key))
    except StoreError as error:
        log.warning("session %s: a tip could not be looked up or noted: %s", session.id, error)
