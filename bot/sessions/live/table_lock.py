"""A table's lock, which changes queue for and readers do not."""

import asyncio


class TableLock(asyncio.Lock):
    """A lock changes hands once in a turn of the event loop, so a crowd of readers in its queue would stall moves."""

    _released: asyncio.Event | None = None

    def release(self) -> None:
        if self._released:  # Readers are woken first, so that they run before the next change begins.
            self._released.set()
            self._released = None
        super().release()

    async def until_free(self) -> None:
        """Wait until nobody holds the lock. That lasts until the caller's next await."""
        while self.locked():
            self._released = self._released or asyncio.Event()
            await self._released.wait()
