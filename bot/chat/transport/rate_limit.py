"""Keeps calls under Discord's global rate limit, and decides which go first when they must queue."""

import asyncio
import time
from collections import deque
from enum import IntEnum


class Rank(IntEnum):
    """The most urgent first. A table is attended while a member has clicked on it lately."""

    ATTENDED_PROMPT = 0
    ATTENDED_SHOW = 1
    PROMPT = 2
    SHOW = 3


class RateLimiter:
    """Keeps any one second's calls under a limit."""

    WINDOW = 1.05

    def __init__(self, per_second: float) -> None:
        self._most = max(int(per_second), 1)
        self._window = self.WINDOW / min(per_second, 1)
        self._times: deque[float] = deque()
        self._waiting: tuple[deque[asyncio.Future[None]], ...] = tuple(deque() for _ in Rank)
        self._admitting: asyncio.Task[None] | None = None

    @property
    def queued(self) -> int:
        return sum(map(len, self._waiting))

    def _take(self) -> bool:
        now = time.monotonic()
        while self._times and self._times[0] <= now - self._window:
            self._times.popleft()
        if free := len(self._times) < self._most:
            self._times.append(now)
        return free

    async def wait(self, rank: Rank) -> None:
        if self._admitting is None and self._take():
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting[rank].append(turn)
        self._admitting = self._admitting or asyncio.create_task(self._admit(), name="jester rate limiter")
        await turn

    async def _admit(self) -> None:
        while queue := next(filter(None, self._waiting), None):
            if queue[0].done():
                queue.popleft()
            elif self._take():
                queue.popleft().set_result(None)
            else:
                await asyncio.sleep(self._times[0] + self._window - time.monotonic())
        self._admitting = None
