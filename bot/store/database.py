"""The process's one write queue, which commits whatever has piled up together."""

import asyncio
import logging
import secrets
from collections.abc import Hashable, Sequence
from contextvars import ContextVar
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, Self

from bot.errors import StoreError
from bot.store.catalogue import TABLES, Listing
from bot.store.engines.base import Batch, BlockedError, Engine, OutageError, RejectedError, Row, Statement
from bot.store.engines.files import InUseError
from bot.store.engines.shards import EVERY_SHARD, Shards
from bot.store.engines.sqlite import SQLite

GUARD_SECONDS = 5
LONGEST_WAIT_SECONDS = 30
"""The most that any read or write takes, queueing included. The engines' own deadlines are shorter."""
PROBE_BYTES = 8192
may_have_written: ContextVar[bool] = ContextVar("may_have_written", default=False)
"""Whether the current task has made a write that is not known to have failed. Each interaction has its own task."""
log = logging.getLogger(__name__)


def is_url(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


def require_asyncpg() -> None:
    if not find_spec("asyncpg"):
        raise StoreError(
            'PostgreSQL needs the "postgresql" extra. In Jester\'s folder, run: pip install ".[postgresql]"'
        )


def _probe() -> list[Statement]:
    """Return a write that needs as much room as a move does, and leaves nothing behind."""
    nobody = -1 - secrets.randbits(62)
    insert = "INSERT INTO steps (session_id, revision, guild_id, moves, events) VALUES (?, 0, 0, ?, ?)"
    return [(insert, (nobody, b"", bytes(PROBE_BYTES))), ("DELETE FROM steps WHERE session_id = ?", (nobody,))]


class _Write(NamedTuple):
    statements: Sequence[Statement]
    extras: Sequence[Statement]
    done: asyncio.Future[bool]


def _fail(writes: list[_Write], error: Exception) -> None:
    """Fail each write with an error of its own, so that waiting callers do not share one."""
    kind, uncertain = (type(error), error.uncertain) if isinstance(error, StoreError) else (StoreError, False)
    for write in writes:
        if not write.done.done():
            write.done.set_exception(kind(str(error), uncertain=uncertain))


class Database:
    """Reads, durable writes and lazy writes. `tables` is the catalogue, with the tables that plugins add."""

    engine: Engine
    _deadline: asyncio.TimerHandle

    def __init__(self, location: str, shards: Shards = EVERY_SHARD, tables: Sequence[Listing] = ()) -> None:
        self.location, self.shards, self.tables = location, shards, (*TABLES, *tables)
        self.commits, self.faults, self.writable = 0, 0, False
        self._queue: list[_Write] = []
        self._lazy: dict[Hashable, Statement] = {}
        self._writer: asyncio.Task[None] | None = None
        self._open = self._stalled = False

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(self) -> None:
        """Connect, claim the shards, migrate, and see that a write can be stored."""
        if is_url(self.location):
            require_asyncpg()
            from bot.store.engines.postgres import Postgres

            self.engine = await Postgres.open(self.location, self.shards)
        else:
            self.engine = await SQLite.open(Path(self.location))
        try:
            await self.engine.commit(Batch(_probe()))
        except (StoreError, RejectedError) as error:
            await self.engine.close()
            raise (
                error if isinstance(error, StoreError) else OutageError(f"The database refuses writes: {error}.")
            ) from None
        self._open = self.writable = True

    async def guard(self) -> None:
        """Try a write now and then, which takes the shards back after a lost connection. Fails if another has them."""
        while True:
            await asyncio.sleep(GUARD_SECONDS)
            try:
                await self.write(*_probe())
            except InUseError:
                raise
            except StoreError as error:
                self.writable = False
                log.warning("%s", error)

    async def close(self) -> None:
        if self._open:
            self._open = False
            if self._writer:
                await asyncio.wait([self._writer], timeout=LONGEST_WAIT_SECONDS)
            await self.engine.close()

    async def read(self, sql: str, *values: object) -> Sequence[Row]:
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                return await self.engine.read(sql, values)
        except TimeoutError:
            raise OutageError("The database did not answer a read in time.") from None

    async def write(self, *statements: Statement, extras: Sequence[Statement] = ()) -> bool:
        """Return once the statements are on disk. The extras share their transaction; the result says if they held."""
        if not self._open:
            raise StoreError("The database is closed.")
        if self._stalled:  # An overdue write may yet arrive, and this one was made without knowing of it.
            raise OutageError("The database is still busy with an overdue write.")
        loop = asyncio.get_running_loop()
        write = _Write(statements, extras, loop.create_future())
        if not self._queue:  # Writes that share a commit share the deadline of the oldest.
            self._deadline = loop.call_later(LONGEST_WAIT_SECONDS, self._give_up, self._queue)
        self._queue.append(write)
        if self._writer is None or self._writer.done():
            self._writer = loop.create_task(self._drain(), name="jester commit")
        before = may_have_written.set(True)
        try:
            return await write.done
        except StoreError as error:
            if not error.uncertain:
                may_have_written.reset(before)
            raise

    def _give_up(self, writes: list[_Write]) -> None:
        self.writable, self.faults, self._stalled = False, self.faults + 1, True
        _fail(writes, OutageError("The database did not answer a write in time.", uncertain=True))

    def later(self, key: Hashable, statement: Statement) -> None:
        """Let a write that may be lost ride with the next commit. It replaces any earlier one under its key."""
        self._lazy[key] = statement

    async def flush(self) -> None:
        if self._lazy:
            await self.write()

    async def _drain(self) -> None:
        while self._queue:
            writes, self._queue = self._queue, []
            deadline = self._deadline
            await self._commit(writes)
            deadline.cancel()
        self._stalled = False

    async def _commit(self, writes: list[_Write]) -> None:
        lazy, self._lazy = self._lazy, {}
        statements = [*lazy.values(), *(one for write in writes for one in write.statements)]
        try:
            held = iter(await self.engine.commit(Batch(statements, [write.extras for write in writes if write.extras])))
        except Exception as error:
            self._lazy = lazy | self._lazy
            if isinstance(error, RejectedError) and len(writes) > 1:
                for write in writes:  # One bad write must not take its neighbours with it.
                    if not write.done.done():
                        await self._commit([write])
                return
            if isinstance(error, BlockedError) or not isinstance(error, RejectedError):
                self.writable, self.faults = False, self.faults + 1
            _fail(writes, error)
        else:
            self.commits, self.writable = self.commits + 1, self.writable or bool(statements)
            for write in writes:
                kept = next(held) if write.extras else True
                if not write.done.done():
                    write.done.set_result(kept)
