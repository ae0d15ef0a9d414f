"""The process's one write queue, which commits whatever has piled up together."""

import asyncio
import logging
from collections.abc import Hashable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, Self

from bot.errors import StoreError
from bot.store.catalogue import TABLES, Listing
from bot.store.engine import Batch, Engine, RejectedError, Row, Statement
from bot.store.files import InUseError
from bot.store.shards import EVERY_SHARD, Shards
from bot.store.sqlite import SQLite

GUARD_SECONDS = 5
log = logging.getLogger(__name__)


def is_url(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


def require_asyncpg() -> None:
    if not find_spec("asyncpg"):
        raise StoreError(
            'PostgreSQL needs the "postgresql" extra. In Jester\'s folder, run: pip install ".[postgresql]"'
        )


class _Write(NamedTuple):
    statements: Sequence[Statement]
    extras: Sequence[Statement]
    done: asyncio.Future[bool]


class Database:
    """Reads, durable writes and lazy writes. `tables` is the catalogue, with the tables that plugins add."""

    engine: Engine

    def __init__(self, location: str, shards: Shards = EVERY_SHARD, tables: Sequence[Listing] = ()) -> None:
        self.location, self.shards, self.tables = location, shards, (*TABLES, *tables)
        self.commits, self.faults, self.writable = 0, 0, False
        self._queue: list[_Write] = []
        self._lazy: dict[Hashable, Statement] = {}
        self._writer: asyncio.Task[None] | None = None
        self._open = False

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(self) -> None:
        """Connect, claim the shards, and migrate."""
        if is_url(self.location):
            require_asyncpg()
            from bot.store.postgres import Postgres

            self.engine = await Postgres.open(self.location, self.shards)
        else:
            self.engine = await SQLite.open(Path(self.location))
        self._open = self.writable = True

    async def guard(self) -> None:
        """Try a write now and then, which takes the shards back after a lost connection. Fails if another has them."""
        while True:
            await asyncio.sleep(GUARD_SECONDS)
            try:
                await self.write()
            except InUseError:
                raise
            except StoreError as error:
                log.warning("%s", error)

    async def close(self) -> None:
        if self._open:
            self._open = False
            if self._writer:
                await asyncio.wait([self._writer])
            await self.engine.close()

    async def read(self, sql: str, *values: object) -> Sequence[Row]:
        return await self.engine.read(sql, values)

    async def write(self, *statements: Statement, extras: Sequence[Statement] = ()) -> bool:
        """Return once the statements are on disk. The extras share their transaction; the result says if they held."""
        if not self._open:
            raise StoreError("The database is closed.")
        loop = asyncio.get_running_loop()
        write = _Write(statements, extras, loop.create_future())
        self._queue.append(write)
        if self._writer is None or self._writer.done():
            self._writer = loop.create_task(self._drain(), name="jester commit")
        return await write.done

    def later(self, key: Hashable, statement: Statement) -> None:
        """Let a write that may be lost ride with the next commit. It replaces any earlier one under its key."""
        self._lazy[key] = statement

    async def flush(self) -> None:
        if self._lazy:
            await self.write()

    async def _drain(self) -> None:
        while self._queue:
            writes, self._queue = self._queue, []
            await self._commit(writes)

    async def _commit(self, writes: list[_Write]) -> None:
        lazy, self._lazy = self._lazy, {}
        statements = [*lazy.values(), *(one for write in writes for one in write.statements)]
        try:
            held = iter(await self.engine.commit(Batch(statements, [write.extras for write in writes if write.extras])))
        except Exception as error:
            self._lazy, self.writable = lazy | self._lazy, isinstance(error, RejectedError)
            self.faults += not self.writable
            if isinstance(error, RejectedError) and len(writes) > 1:
                for write in writes:  # One bad write must not take its neighbours with it.
                    await self._commit([write])
                return
            for write in writes:
                if not write.done.done():
                    write.done.set_exception((InUseError if isinstance(error, InUseError) else StoreError)(str(error)))
        else:
            self.commits, self.writable = self.commits + 1, True
            for write in writes:
                kept = next(held) if write.extras else True
                if not write.done.done():
                    write.done.set_result(kept)
