"""Keeps calls under Discord's global rate limit, and decides which go first when they must queue."""

import asyncio
import time
from collections import Counter, OrderedDict, deque
from collections.abc import Callable
from enum import IntEnum

SPARE_TURN = 4
"""One call in this many is kept for the less urgent ranks, each in turn."""
CROWD = 4
"""A call drops a rank for each time that its server has this many like it waiting."""


class Rank(IntEnum):
    """The most urgent first. A table is attended while a member has clicked on it lately."""

    ATTENDED_PROMPT = 0
    ATTENDED_SHOW = 1
    PROMPT = 2
    SHOW = 3


class RateLimiter:
    """Keeps any one second's calls under a limit. Those that must queue go by rank, and in a rank servers take turns.

    `server_of` gives a channel's server, and is asked only about a call that must queue.
    """

    WINDOW = 1.05

    def __init__(self, per_second: float, server_of: Callable[[int], int] = lambda channel: channel) -> None:
        self._most, self._server_of = max(int(per_second), 1), server_of
        self._window = self.WINDOW / min(per_second, 1)
        self._times: deque[float] = deque()
        self._lines: list[OrderedDict[int, deque[asyncio.Future[None]]]] = [OrderedDict() for _ in Rank]
        self._backlog: Counter[tuple[int, Rank]] = Counter()
        self._served = 0
        self._admitting: asyncio.Task[None] | None = None

    @property
    def queued(self) -> int:
        return self._backlog.total()

    def _take(self) -> bool:
        now = time.monotonic()
        while self._times and self._times[0] <= now - self._window:
            self._times.popleft()
        if free := len(self._times) < self._most:
            self._times.append(now)
        return free

    async def wait(self, rank: Rank, channel: int = 0) -> None:
        if self._admitting is None and self._take():
            return
        server, turn = self._server_of(channel), asyncio.get_running_loop().create_future()
        line = self._lines[min(rank + self._backlog[server, rank] // CROWD, Rank.SHOW)]
        line.setdefault(server, deque()).append(turn)
        self._backlog[server, rank] += 1
        self._admitting = self._admitting or asyncio.create_task(self._admit(), name="jester rate limiter")
        try:
            await turn
        finally:
            self._backlog[server, rank] -= 1
            if not self._backlog[server, rank]:
                del self._backlog[server, rank]

    async def _admit(self) -> None:
        while any(self._lines):
            if not self._take():
                await asyncio.sleep(self._times[0] + self._window - time.monotonic())
            elif not (turn := self._next()).done():
                turn.set_result(None)
        self._admitting = None

    def _next(self) -> asyncio.Future[None]:
        self._served += 1
        spare_turns, since = divmod(self._served, SPARE_TURN)
        first = 0 if since else 1 + spare_turns % (len(Rank) - 1)
        line = next(filter(None, self._lines[first:] + self._lines[:first]))
        server, turns = line.popitem(last=False)
        if len(turns) > 1:
            line[server] = turns
        return turns.popleft()
