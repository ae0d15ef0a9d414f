"""Which thread a competition's table is played in."""

from collections.abc import Sequence
from typing import Protocol

from bot.sessions.live.tables import Table, Tables
from bot.sessions.session import Session
from bot.timing.backoff import Backoff
from bot.timing.scheduler import Scheduler
from cogs.competition.store import Claim

RETRIES = Backoff(5, 300)


class NoThreadError(Exception):
    """Discord gave no thread. `retry_after` is any wait that it asked for, in seconds."""

    def __init__(self, retry_after: float) -> None:
        super().__init__(retry_after)
        self.retry_after = retry_after


class Threads(Protocol):
    """What competitions need of the chat."""

    def made_for(self, hub: Session, table_number: int) -> list[int]:
        """List the open threads in a hub's channel that the bot made for tables with this number."""

    async def create(self, hub: Session, table_number: int) -> int:
        """Make a thread in a hub's channel, or raise `NoThreadError`."""

    async def is_lost(self, guild_id: int, thread_id: int) -> bool:
        """Say whether a thread is deleted or locked."""

    def is_blocked(self, table: Table) -> bool:
        """Say whether Discord is refusing a table's board."""

    async def abandon(self, table: Table) -> None:
        """End a table whose board cannot be shown again."""


class ThreadFinder:
    """Finds threads for one competition. After Discord refuses a new one, it asks again less and less often."""

    def __init__(self, threads: Threads, tables: Tables, scheduler: Scheduler) -> None:
        self._threads, self._tables, self._scheduler = threads, tables, scheduler
        self._failures = 0
        self._retry_at = 0.0

    @property
    def retry_in(self) -> float:
        return max(self._retry_at - self._scheduler.steady(), 0)

    async def find(self, hub: Session, number: int, claims: Sequence[Claim]) -> int | None:
        """Give the table's own thread, or else a new one, or else any of the competition's that is free."""
        own = [claim.thread_id for claim in reversed(claims) if claim.number == number]
        # Those found by name include one that was made just before a crash, and so never claimed.
        return (
            await self._first_free(hub, [*own, *self._threads.made_for(hub, number)])
            or await self._create(hub, number)
            or await self._first_free(hub, [claim.thread_id for claim in claims])
        )

    async def _first_free(self, hub: Session, thread_ids: Sequence[int]) -> int | None:
        for thread_id in dict.fromkeys(thread_ids):
            if thread_id not in self._tables.by_channel and not await self._threads.is_lost(hub.guild_id, thread_id):
                return thread_id
        return None

    async def _create(self, hub: Session, number: int) -> int | None:
        if self.retry_in:
            return None
        try:
            thread_id = await self._threads.create(hub, number)
        except NoThreadError as error:
            self._failures += 1
            self._retry_at = self._scheduler.steady() + RETRIES.after(self._failures, error.retry_after)
            return None
        self._failures = 0
        return thread_id
