"""The pages of the few games that were replayed last, so that turning a page costs the same in any game."""

import asyncio
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.chat.house import House, Service
from bot.chat.transport.reply import Reply
from bot.language import language
from bot.sessions.events import NamesErased
from bot.sessions.session import Session
from cogs.replay.pages import Page, pages_of

MOST_KEPT = 16
KEPT_SECONDS = 600
"""After this long a game is worded afresh, with whatever its server then calls the cards."""


class Replay(NamedTuple):
    """A game's pages, and its session without the game or the log."""

    session: Session
    pages: list[Page]


@dataclass(slots=True)
class _Slot:
    """The place of one game's replay. Whoever holds the lock and finds it empty works the replay out."""

    since: float
    replay: Replay | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Replays(Service):
    """Works out a game's pages in its server's turns at the worker, once for all who ask."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        house.events.subscribe(NamesErased, lambda _: self._kept.clear())
        self._kept: dict[tuple[int, str], _Slot] = {}

    async def of(self, session_id: int, reply: Reply) -> Replay:
        """Return the replay of a game that is over. One that is not at hand counts against the member's limit."""
        key = session_id, language()
        now, slot = self.house.scheduler.steady(), self._kept.pop(key, None)
        if slot is None or now - slot.since > KEPT_SECONDS or not (slot.replay or slot.lock.locked()):
            self.house.limits.check("replay", reply)
            slot = _Slot(now)
        self._kept[key] = slot
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        async with slot.lock:
            slot.replay = slot.replay or await self._work_out(session_id)
            return slot.replay

    async def _work_out(self, session_id: int) -> Replay:
        session, timelines = await self.house.tables.recall(session_id), self.house.timelines
        pages = await timelines.worker.collect(session.guild_id, pages_of(session, await timelines.of(session)))
        return Replay(replace(session, game=None, moves=[], log=[]), pages)
