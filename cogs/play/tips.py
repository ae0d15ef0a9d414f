"""The private tip that comes with a member's first game of each ruleset."""

import logging

from bot.chat.events import PlayerArrived
from bot.chat.house import House
from bot.errors import StoreError
from bot.render.look import look_of
from cogs.play import cards as front
from cogs.play import store as tips

log = logging.getLogger(__name__)


async def give_tip(house: House, event: PlayerArrived) -> None:
    """Send the tip if it is new to the member. One that does not arrive is left for their next table."""
    reply, session = event.reply, event.session
    mode, user_id = session.mode, reply.person.id
    if not look_of(mode).tip:
        return
    try:
        if not await tips.given(house.database, user_id, front.key_of(mode)) and await reply.postscript(
            front.tip(mode)
        ):
            await house.database.write(tips.add(session.id, user_id, front.key_of(mode)))
    except StoreError as error:
        log.warning("session %s: a tip could not be looked up or noted: %s", session.id, error)
