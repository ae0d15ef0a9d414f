"""One scheduler for every clock, so that no game has a task of its own asleep."""

import asyncio
import heapq
import itertools
import logging
from collections.abc import Callable, Coroutine, Hashable
from contextlib import suppress
from typing import Any

Job = Callable[[], Coroutine[Any, Any, object]]
JUMP_SECONDS = 1
log = logging.getLogger(__name__)


class Scheduler:
    """Alarms by key, and the tasks that do the bot's background work.

    Times are the system clock's. When that jumps, as told by the `monotonic` clock, each alarm that ends a duration
    moves with it, and so still rings after the same wait. An alarm for a date stays at that date.
    """

    def __init__(self, now: Callable[[], float], monotonic: Callable[[], float] | None = None) -> None:
        self._wall, self._monotonic = now, monotonic or now
        self._offset, self._jumped = now() - self._monotonic(), 0.0
        self._jump_listeners: list[Callable[[float], None]] = []
        self._alarms: dict[Hashable, tuple[float, int, Job, bool]] = {}
        self._heap: list[tuple[float, int, Hashable]] = []
        self._serial = itertools.count()
        self._sooner = asyncio.Event()
        self._tasks: set[asyncio.Task[Any]] = set()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._alarms

    def now(self) -> float:
        """Return the date and time."""
        now = self._wall()
        if abs(jump := now - self._monotonic() - self._offset) > JUMP_SECONDS:
            self._follow(jump)
        return now

    def steady(self) -> float:
        """Return a time that never jumps, for measuring durations. It means nothing to another process."""
        return self.now() - self._jumped

    def on_jump(self, listener: Callable[[float], None]) -> None:
        """Have a listener told by how many seconds the system clock jumps, before anyone reads the new time."""
        self._jump_listeners.append(listener)

    def _follow(self, jump: float) -> None:
        log.warning("The system clock moved by %+.0f seconds", jump)
        self._offset += jump
        self._jumped += jump
        for key, (when, serial, job, dated) in self._alarms.items():
            self._alarms[key] = when if dated else when + jump, serial, job, dated
        self._rebuild()
        self._sooner.set()
        for listener in self._jump_listeners:
            listener(jump)

    def _rebuild(self) -> None:
        self._heap = [(when, serial, key) for key, (when, serial, _, _) in self._alarms.items()]
        heapq.heapify(self._heap)

    def at(self, key: Hashable, when: float, job: Job, *, dated: bool = True) -> None:
        """Set an alarm, replacing any other with its key. Unless it is `dated`, `when` is the end of a duration."""
        serial = next(self._serial)
        self._alarms[key] = when, serial, job, dated
        if len(self._heap) > 2 * len(self._alarms) + 64:  # Replaced alarms would otherwise pile up until due.
            self._rebuild()
        else:
            heapq.heappush(self._heap, (when, serial, key))
        if self._heap[0][1] == serial:
            self._sooner.set()

    def after(self, key: Hashable, seconds: float, job: Job) -> None:
        self.at(key, self.now() + seconds, job, dated=False)

    def cancel(self, key: Hashable) -> None:
        self._alarms.pop(key, None)

    @property
    def next_at(self) -> float | None:
        while self._heap:
            when, serial, key = self._heap[0]
            if key in self._alarms and self._alarms[key][1] == serial:
                return when
            heapq.heappop(self._heap)
        return None

    def fire_due(self) -> None:
        now = self.now()
        while (when := self.next_at) is not None and when <= now:
            self.spawn(self._alarms.pop(heapq.heappop(self._heap)[2])[2]())

    async def run(self) -> None:
        while True:
            self.fire_due()
            self._sooner.clear()
            now, when = self.now(), self.next_at
            with suppress(TimeoutError):
                # Waking each minute keeps up with a wall clock that was set, or a machine that slept.
                async with asyncio.timeout(60 if when is None else min(when - now, 60)):
                    await self._sooner.wait()

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work, name="jester")
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)

    async def drain(self, seconds: float) -> None:
        """Wait some time for the work in hand to finish, then cancel the rest."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._tasks:
                    await asyncio.wait(self._tasks)
        for task in self._tasks:
            task.cancel()
