"""A finale's best moment, and its Recap button. The chances are worked out only when somebody presses that."""

import asyncio
import logging

from bot.chat.events import Finishing
from bot.chat.house import Click, House
from bot.content.chances import sides_of
from bot.errors import RefusedError
from bot.sessions.session import Session
from cogs.watch.access import may_watch
from cogs.watch.cards.recap import best_moment, recap_card, with_recap_button

MOST_WAITING = 8
"""The worker's backlog for a server at which its recaps are refused."""
log = logging.getLogger(__name__)


def has_recap(session: Session) -> bool:
    """Return whether a game has chances, and was finished after at least one turn."""
    game = session.game
    return session.status == "finished" and game is not None and bool(sides_of(game)) and game.number > 1


async def add_to_finale(_: House, event: Finishing) -> None:
    """Add the best moment and the button to a game's last message."""
    session, game = event.session, event.session.game
    if game is None or not has_recap(session):
        return
    try:
        moment = await asyncio.to_thread(best_moment, session, game, nameless=event.nameless)
    except Exception:
        log.exception("Session %d: its best moment could not be found", session.id)
        moment = ""
    event.card = with_recap_button(event.card, session.id, moment)


async def show(house: House, click: Click) -> None:
    reply = click.reply
    session = await house.tables.recall(int(click.control.argument))
    if not await may_watch(house, reply, session.channel_id):
        raise RefusedError("You cannot see the channel where that game was played, so you cannot see its recap.")
    if house.timelines.worker.backlog(session.guild_id) >= MOST_WAITING:
        raise RefusedError("I am working out several of this server's games. Try again in a minute.")
    house.limits.check("picture", reply)
    timeline = await house.timelines.of(session)
    if timeline is None or session.game is None:
        raise RefusedError("That game has no recap, because it was too long or its log is no longer kept.")
    await reply.send(await asyncio.to_thread(recap_card, session, session.game, timeline))
