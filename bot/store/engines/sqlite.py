"""SQLite, through aiosqlite."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

import aiosqlite
from filelock import BaseFileLock

from bot.store.engines import files
from bot.store.engines.base import Batch, RejectedError, Row, Statement
from bot.store.engines.migrations import migrate
from bot.store.engines.sqlite_quick import QuickReader
from bot.store.engines.sqlite_sweep import Sweep

BUSY_SECONDS = 8
CACHE_KIB = 256
"""An eighth of SQLite's default. The system keeps the same pages, so more is only a second copy."""
SWEEP_GAP_SECONDS = 0.1
SWEEP_RETRY_SECONDS = 10
RESUMING_SECONDS = 30
"""At a start, a large file is swept only after this long, so that resumed games have the disk first."""
_REFUSALS = (sqlite3.IntegrityError, sqlite3.DataError, sqlite3.ProgrammingError, OverflowError, UnicodeEncodeError)
log = logging.getLogger(__name__)


class SQLite:
    """Writes and reads have connections of their own, so a locked file never holds up a read."""

    def __init__(
        self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection, lock: BaseFileLock
    ) -> None:
        self.path, self._writer, self._reader, self._lock = path, writer, reader, lock
        self._quick = QuickReader(path, CACHE_KIB)
        self._sweep = Sweep(path)
        self._sweeper: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        lock = files.claim(path)
        opened: list[aiosqlite.Connection] = []
        try:
            for _ in range(2):
                opened.append(await aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS))
                await opened[-1].executescript(
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
                    f"PRAGMA cache_size=-{CACHE_KIB}"
                )
            engine = cls(path, opened[0], opened[1], lock)
        except (sqlite3.Error, OSError) as error:
            for connection in opened:
                await connection.close()
            lock.release()
            raise files.failure(error, path, f"Cannot open the database {path}", "Check JESTER_DATABASE.") from None
        try:
            await migrate(engine)
            # The last process may have stopped between an erasure and the end of its sweep.
            engine._sweep.wanted = True
            await engine._sweep_step()
            engine._keep_sweeping(after=RESUMING_SECONDS)
        except BaseException:
            await engine.close()
            raise
        return engine

    async def read(self, sql: str, values: Row) -> Sequence[Row]:
        try:
            rows = self._quick.read(sql, values)
            return list(await self._reader.execute_fetchall(sql, values)) if rows is None else rows
        except sqlite3.Error as error:
            raise files.failure(error, self.path, "The database cannot be read") from None

    async def commit(self, batch: Batch) -> list[bool]:
        try:
            # aiosqlite's public calls cost a thread switch a statement; this runs the whole batch in one.
            held: list[bool] = await self._writer._execute(_commit, self._writer._conn, batch)  # type: ignore[no-untyped-call]
        except _REFUSALS as error:
            raise RejectedError(str(error)) from None
        except (sqlite3.Error, ValueError) as error:
            raise files.failure(error, self.path, "The database cannot be written") from None
        return held

    async def version(self) -> int:
        if not await self.read("SELECT 1 FROM sqlite_master WHERE name = 'migrations'", ()):
            return 0
        return int((await self.read(files.VERSION, ()))[0][0])

    async def preserve(self, version: int) -> None:
        stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S")
        target = self.path.with_name(f"{self.path.name}.format-{version}.{stamp}")
        await asyncio.to_thread(files.copy, self.path, target)
        log.info("Backed up the database to %s before migrating it", target)

    async def scrub(self) -> bool:
        """Begin a sweep of the file. Whatever its first step leaves is done in the background, between writes."""
        self._sweep.wanted = True
        if begun := await self._sweep_step():
            self._keep_sweeping()
        return begun

    def _keep_sweeping(self, after: float = 0) -> None:
        if self._sweep.pending and (self._sweeper is None or self._sweeper.done()):
            self._sweeper = asyncio.create_task(self._finish_sweep(after), name="jester sweep")

    async def _finish_sweep(self, after: float) -> None:
        await asyncio.sleep(after)
        while self._sweep.pending:
            await asyncio.sleep(SWEEP_GAP_SECONDS)
            if not await self._sweep_step():
                await asyncio.sleep(SWEEP_RETRY_SECONDS)

    async def _sweep_step(self) -> bool:
        try:
            return bool(await self._writer._execute(self._sweep.step, self._writer._conn))  # type: ignore[no-untyped-call]
        except (sqlite3.Error, OSError, ValueError) as error:
            log.warning("Wiping deleted rows from the database's file is put off: %s", error)
            return False

    async def close(self) -> None:
        if self._sweeper:
            self._sweeper.cancel()
            await asyncio.wait([self._sweeper])
        self._quick.close()
        await self._reader.close()
        await self._writer.close()
        self._sweep.close()
        self._lock.release()


def _commit(connection: sqlite3.Connection, batch: Batch) -> list[bool]:
    connection.execute("BEGIN IMMEDIATE")
    try:
        for sql, values in batch.statements:
            connection.execute(sql, values)
        held = [_attempt(connection, group) for group in batch.extras]
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")
    return held


def _attempt(connection: sqlite3.Connection, group: Sequence[Statement]) -> bool:
    connection.execute("SAVEPOINT extra")
    try:
        for sql, values in group:
            connection.execute(sql, values)
    except (sqlite3.Error, OverflowError):
        if not connection.in_transaction:  # A full disk has undone it all.
            raise
        connection.execute("ROLLBACK TO extra")
        return False
    return True
