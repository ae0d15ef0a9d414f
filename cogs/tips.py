"""The private tip that comes with a member's first game of each ruleset."""

import logging

from bot.chat.house import House, Plugin
from bot.chat.transport.reply import Reply
from bot.errors import StoreError
from bot.render import front
from bot.render.registry import LOOKS
from bot.sessions.session import Session
from bot.store import tips

log = logging.getLogger(__name__)


async def _give_tip(house: House, reply: Reply, session: Session) -> None:
    """Send the tip if it is new to the member. One that does not arrive is left for their next table."""
    mode, user_id = session.mode, reply.person.id
    if not LOOKS[mode].tip:
        return
    try:
        if not await tips.given(house.database, user_id, front.key_of(mode)) and await reply.postscript(
            front.tip(mode)
        ):
            await house.database.write(tips.add(session.id, user_id, front.key_of(mode)))
    except StoreError as error:
        log.warning("session %s: a tip could not be looked up or noted: %s", session.id, error)


PLUGIN = Plugin(greeters=[_give_tip], tables=tips.TABLES)
