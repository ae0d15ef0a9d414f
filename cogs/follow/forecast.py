"""The chances that a mirror shows. They are worked out in the background, so that a long game holds up no message."""

import asyncio
from contextlib import suppress

from bot.chat.house import House
from bot.games.timeline import Point, Timeline
from bot.sessions.session import Session

PATIENCE_SECONDS = 0.25
"""A move's chances usually take less than this, and a wait for them saves a second edit."""


class Forecast:
    """The latest timeline of one game. Every mirror and Watch card of the game shares the work behind it."""

    def __init__(self, house: House) -> None:
        self._house = house
        self._timeline: Timeline | None = None
        self._covers = -1
        self._idle = asyncio.Event()
        self._idle.set()

    def lags(self, place: int) -> bool:
        """Return whether the chances at this place in the log are still to come."""
        return self._covers < place

    async def at(self, session: Session, place: int) -> Point | None:
        """Return the latest chances that are known for the log up to a place, and never any from beyond it."""
        if self.lags(place) and self._idle.is_set():
            self._idle.clear()
            self._house.scheduler.spawn(self._work_out(session, place))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._idle.wait(), PATIENCE_SECONDS)
        return self._timeline.until(place).latest if self._timeline else None

    async def _work_out(self, session: Session, place: int) -> None:
        try:
            self._timeline = await self._house.timelines.of(session)
        finally:  # After a failure too, or the mirror would ask again for ever.
            self._covers = place
            self._idle.set()
