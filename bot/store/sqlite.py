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

from bot.errors import StoreError
from bot.store import files
from bot.store.engine import Batch, RejectedError, Row, Statement
from bot.store.migrations import migrate

BUSY_SECONDS = 8
CACHE_KIB = 512
"""A quarter of SQLite's default. The system keeps the same pages, so more is only a second copy."""
SCRUB_SECONDS, REBUILD_SECONDS = 0.2, 30
LARGEST_REBUILT = 32 * 2**20
_REFUSALS = (sqlite3.IntegrityError, sqlite3.DataError, sqlite3.ProgrammingError, OverflowError, UnicodeEncodeError)
log = logging.getLogger(__name__)


class SQLite:
    """One connection that writes and one that reads, so a locked file never holds up a read."""

    def __init__(
        self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection, lock: BaseFileLock
    ) -> None:
        self.path, self._writer, self._reader, self._lock = path, writer, reader, lock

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
            # A process may have been killed between an erasure and its scrub.
            await opened[0]._execute(_empty_wal, opened[0]._conn)  # type: ignore[no-untyped-call]
        except sqlite3.Error as error:
            for connection in opened:
                await connection.close()
            lock.release()
            raise files.failure(error, path, f"Cannot open the database {path}", "Check JESTER_DATABASE.") from None
        engine = cls(path, opened[0], opened[1], lock)
        try:
            await migrate(engine)
        except BaseException:
            await engine.close()
            raise
        return engine

    async def read(self, sql: str, values: Row) -> Sequence[Row]:
        try:
            return list(await self._reader.execute_fetchall(sql, values))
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
        try:
            async with asyncio.timeout(REBUILD_SECONDS):
                done: bool = await self._writer._execute(_scrub, self._writer._conn)  # type: ignore[no-untyped-call]
        except TimeoutError:
            return False
        except (sqlite3.Error, ValueError) as error:
            raise StoreError(f"The database cannot be written: {error}.") from None
        return done

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
        self._lock.release()


def _scrub(connection: sqlite3.Connection) -> bool:
    if not _empty_wal(connection):
        return False
    # secure_delete misses the copies that page splits leave in unused space. Only a rebuild is sure to
    # remove those, and it holds up every write, so a large file is left to its operator.
    size = connection.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchall()
    if size[0][0] <= LARGEST_REBUILT:
        connection.executescript("PRAGMA temp_store=MEMORY; VACUUM")
    return _empty_wal(connection)


def _empty_wal(connection: sqlite3.Connection) -> bool:
    """Drop the old copies of pages. A reader, such as a backup, prevents that, and moves must not wait for it."""
    connection.execute(f"PRAGMA busy_timeout={SCRUB_SECONDS * 1000:.0f}")
    try:
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        connection.execute(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000:.0f}")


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
