"""Fetches a finale's recap, if that can be done without holding the finale up."""

import asyncio
import logging

from bot.chat.events import Finishing
from bot.chat.house import House
from cogs.watch.cards.recap import recap_card, with_recap

PATIENCE_SECONDS = 4
MOST_WAITING = 8
"""The worker's backlog at which finales go without, so that many games ending at once do not slow the rest."""
log = logging.getLogger(__name__)


async def add_recap(house: House, event: Finishing) -> None:
    """Add the recap to the last message of a finished game that has chances."""
    session, game = event.session, event.session.game
    if session.status != "finished" or game is None:
        return
    nothing_played = game.resigned is not None and game.number == 1
    if nothing_played or house.timelines.worker.backlog(session.guild_id) >= MOST_WAITING:
        return
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            if timeline := await house.timelines.of(session):
                recap = await asyncio.to_thread(recap_card, session, game, timeline, nameless=event.nameless)
                event.card = with_recap(event.card, recap)
    except TimeoutError:
        log.warning("Session %d: its recap took too long, and was left out", session.id)
    except Exception:
        log.exception("Session %d: its recap could not be made", session.id)
