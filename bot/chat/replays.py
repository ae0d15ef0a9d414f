"""The pages of the few games that were replayed last, so that turning a page costs the same in any game."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.chat.limits import Limits
from bot.chat.transport.reply import Reply
from bot.render.replay.pages import Page, pages_of
from bot.sessions.scheduler import Scheduler
from bot.sessions.session import Session
from bot.sessions.tables import Tables

MOST_KEPT = 16
KEPT_SECONDS = 600
"""After this long a game is worded afresh, with whatever its server then calls the cards."""


class Replay(NamedTuple):
    """A game's pages, and its session without the game or the log."""

    session: Session
    pages: list[Page]


class Replays:
    """Works out a game's pages off the event loop, one game at a time, and once for all who ask."""

    def __init__(self, tables: Tables, scheduler: Scheduler, limits: Limits) -> None:
        self._tables, self._scheduler, self._limits = tables, scheduler, limits
        self._kept: dict[int, tuple[float, asyncio.Task[Replay]]] = {}
        self._working = asyncio.Lock()

    async def of(self, session_id: int, reply: Reply) -> Replay:
        """Give the replay of a game that is over. One that is not at hand counts against the member's limit."""
        now, kept = self._scheduler.steady(), self._kept.pop(session_id, None)
        if kept is None or now - kept[0] > KEPT_SECONDS:
            self._limits.check("replay", reply)
            kept = now, asyncio.create_task(self._work_out(session_id), name="jester replay")
            kept[1].add_done_callback(partial(self._drop_if_failed, session_id))
        self._kept[session_id] = kept
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return await asyncio.shield(kept[1])

    def forget(self) -> None:
        """Drop every page, since any may name a member who has been erased."""
        self._kept.clear()

    async def _work_out(self, session_id: int) -> Replay:
        async with self._working:
            session = await self._tables.recall(session_id)
            pages = await asyncio.to_thread(pages_of, session, await self._tables.timelines.of(session))
        return Replay(replace(session, game=None, moves=[], log=[]), pages)

    def _drop_if_failed(self, session_id: int, task: asyncio.Task[Replay]) -> None:
        if task.cancelled() or task.exception():
            self._kept.pop(session_id, None)
