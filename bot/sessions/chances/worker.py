"""The thread that works out chances and replays, which servers share by turns."""

import asyncio
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
TURN_SECONDS = 0.02
# One thread: an abandoned turn must end before its work is taken up again, and more threads would slow clicks.
_THREAD = ThreadPoolExecutor(1, "worker")


class Worker:
    """Runs blocking iterators a turn at a time. A server has one place in the queue, which its jobs take in turn."""

    def __init__(self) -> None:
        self._places: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._jobs: list[int] = []

    def backlog(self, guild_id: int) -> int:
        """Count a server's own jobs, and one for each other server that has any."""
        return self._jobs.count(guild_id) + len(set(self._jobs) - {guild_id})

    async def collect(self, guild_id: int, steps: Iterator[T]) -> list[T]:
        """Return all that an iterator yields. If the caller is cancelled, the work stops at the end of its turn."""
        place, results, done = self._places.setdefault(guild_id, asyncio.Lock()), list[T](), False
        loop = asyncio.get_running_loop()
        context = copy_context()  # The work is worded in the caller's language.
        self._jobs.append(guild_id)
        try:
            while not done:
                async with place:
                    done = await loop.run_in_executor(_THREAD, context.run, _take_turn, steps, results)
        finally:
            self._jobs.remove(guild_id)
        return results


def _take_turn(steps: Iterator[T], results: list[T]) -> bool:
    """Add to the results until the turn is up, and say whether they are complete."""
    ends_at = time.perf_counter() + TURN_SECONDS
    for result in steps:
        results.append(result)
        if time.perf_counter() >= ends_at:
            return False
    return True
