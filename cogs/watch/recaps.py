"""Fetches a finale's recap, if that can be done without holding the finale up."""

import asyncio
import logging

from bot.chat.events import Finishing
from bot.chat.house import House
from bot.render.cards import Card
from bot.sessions.chances.timelines import Timelines
from bot.sessions.session import Session
from cogs.watch.cards.recap import recap_card, with_recap

PATIENCE_SECONDS = 4
MOST_WAITING = 8
"""The worker's backlog at which finales go without, so that many games ending at once do not slow the rest."""
log = logging.getLogger(__name__)


async def recapped(finale: Card, session: Session, timelines: Timelines, *, nameless: bool) -> Card:
    """Add the recap to the last message of a finished game that has chances."""
    if session.status != "finished" or session.game is None:
        return finale
    if session.game.resigned is not None and session.game.number == 1:  # Nothing was played.
        return finale
    if timelines.worker.backlog(session.guild_id) >= MOST_WAITING:
        return finale
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            if timeline := await timelines.of(session):
                recap = await asyncio.to_thread(recap_card, session, session.game, timeline, nameless=nameless)
                return with_recap(finale, recap)
    except TimeoutError:
        log.warning("Session %d: its recap took too long, and was left out", session.id)
    except Exception:
        log.exception("Session %d: its recap could not be made", session.id)
    return finale


async def add_recap(house: House, event: Finishing) -> None:
    event.card = await recapped(event.card, event.session, house.timelines, nameless=event.nameless)
