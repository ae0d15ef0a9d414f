"""The one loop that writes to a channel, and tries again after a failed call."""

import logging
from abc import ABC, abstractmethod
from contextlib import suppress

from bot.chat.delivery.board_message import BoardMessage
from bot.chat.transport.api import CallError, FailureKind
from bot.errors import StoreError
from bot.sessions.live.clocks import RETRY_SECONDS
from bot.timing.backoff import Backoff
from bot.timing.scheduler import Scheduler

QUICK_RETRIES = 3
WHILE_BLOCKED = Backoff(60, 3600)
BLOCKING = FailureKind.FORBIDDEN, FailureKind.LOCKED, FailureKind.ARCHIVED
log = logging.getLogger(__name__)


class RetryLoop(ABC):
    """Runs `write` whenever it is woken, never twice at once. After a failure it mends what it can, or backs off.

    It is `blocked` while the failure is one that a moderator must put right.
    """

    backoff = Backoff(0.5, 60)

    def __init__(self, message: BoardMessage, scheduler: Scheduler) -> None:
        self.message, self.scheduler = message, scheduler
        self.busy = self.blocked = self.stopped = self._again = False
        self.failures = 0

    @abstractmethod
    async def write(self) -> None:
        """Make the calls that are due."""

    @abstractmethod
    async def channel_gone(self) -> None: ...

    @abstractmethod
    async def cannot_show(self, error: Exception) -> None:
        """Handle a message that could not be drawn, or that Discord will never take."""

    @abstractmethod
    async def retry_in(self, seconds: float, why: FailureKind | None = None) -> None:
        """Arrange the next try."""

    def wake(self) -> None:
        self._again = True
        if not self.busy:
            self.busy = True
            self.scheduler.spawn(self._run())

    def wake_in(self, seconds: float) -> None:
        async def alarm() -> None:
            self.wake()

        self.scheduler.after(self, seconds, alarm)

    def stop(self) -> None:
        self.stopped = True
        self.scheduler.cancel(self)

    async def _run(self) -> None:
        try:
            while self._again and not self.stopped:
                self._again = False
                await self._attempt()
        finally:
            self.busy = False
        await self.message.release()

    async def _attempt(self) -> None:
        try:
            await self.write()
        except CallError as error:
            log.info("%s: a call failed: %s", self, error)
            self.failures += 1
            await self._call_failed(error)
        except StoreError as error:
            log.warning("%s: %s", self, error)
            await self.retry_in(RETRY_SECONDS)
        except Exception as error:
            await self.cannot_show(error)

    def succeeded(self) -> None:
        self.failures, self.blocked = 0, False

    async def _call_failed(self, error: CallError) -> None:
        kind = error.kind
        if kind is FailureKind.NO_CHANNEL:
            await self.channel_gone()
        elif kind is FailureKind.INVALID or (kind is FailureKind.FILTERED and self.message.nameless):
            await self.cannot_show(error)
        elif await self._mend(kind) and self.failures <= QUICK_RETRIES:
            self.wake()
        elif kind in BLOCKING:
            self.blocked = True
            await self.retry_in(WHILE_BLOCKED.after(self.failures), kind)
        else:
            await self.retry_in(self.backoff.after(self.failures, error.retry_after), kind)

    async def _mend(self, kind: FailureKind) -> bool:
        """Do what may let the next try succeed at once, and say if there was anything."""
        match kind:
            case FailureKind.NO_MESSAGE:
                self.message.deleted()
            case FailureKind.TOO_OLD:
                self.message.repost_wanted = True
            case FailureKind.FILTERED:
                self.message.nameless = True
            case FailureKind.ARCHIVED:
                with suppress(CallError):
                    await self.message.api.reopen(self.message.channel_id, self.message.rank)
                    return True
                return False
            case _:
                return False
        return True
