"""Fills albums from the games that finished before there were any."""

import asyncio
import logging

from bot.chat.house import Service
from bot.errors import StoreError
from bot.sessions.live import rows
from bot.store import sessions
from bot.store.engines.base import Statement
from cogs.progress import store
from cogs.progress.album.earning import cards_earned
from cogs.progress.played import parts_played

GAMES_A_BATCH = 10
BATCH_GAP_SECONDS = 1
RETRY_SECONDS = 60
log = logging.getLogger(__name__)


def _collect(stored: sessions.Stored) -> list[Statement]:
    """Return the statements that add a stored game's cards to albums. One that cannot be read adds none."""
    try:
        return [
            store.add_card(store.Earner(stored.head.id, member), card)
            for member, played in parts_played(rows.restore(stored)).items()
            for card in sorted(cards_earned(played))
        ]
    except Exception as error:
        log.warning("session %s: cannot be read, so it adds nothing to albums: %r", stored.head.id, error)
        return []


class Filling(Service):
    """Works through the backlog. A game leaves it in the commit that stores its cards, so a restart loses nothing."""

    async def start(self) -> None:
        if await store.backlog(self.house.database, 1):
            self.house.scheduler.after(self, BATCH_GAP_SECONDS, self._fill_batch)

    async def _fill_batch(self) -> None:
        database, scheduler = self.house.database, self.house.scheduler
        try:
            batch = await store.backlog(database, GAMES_A_BATCH)
            statements = [store.drop_from_backlog(session_id) for session_id in batch]
            for session_id in batch:
                if stored := await sessions.load(database, session_id):
                    statements += await asyncio.to_thread(_collect, stored)
            await database.write(*statements)
        except StoreError as error:
            log.warning("Filling albums is put off: %s", error)
            scheduler.after(self, RETRY_SECONDS, self._fill_batch)
            return
        if len(batch) == GAMES_A_BATCH:
            scheduler.after(self, BATCH_GAP_SECONDS, self._fill_batch)
