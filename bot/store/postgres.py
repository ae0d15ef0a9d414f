"""PostgreSQL, through asyncpg."""

import asyncio
import itertools
import logging
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Self, TypeAlias

import asyncpg

from bot.errors import StoreError
from bot.store import files
from bot.store.engine import Batch, RejectedError, Row, Statement
from bot.store.migrations import LATEST, migrate
from bot.store.shards import Shards

Connection: TypeAlias = "asyncpg.Connection[asyncpg.Record]"
CALL_SECONDS, CONNECT_SECONDS, CLAIM_TRIES = 30, 10, 8
READERS, COMMIT_TRIES = 4, 3
# Advisory locks: one that processes hold in turn while they start, and one for each shard of each total.
_STARTING, _SHARD = 0x4A455354, 0x4A455355
_SESSION = (
    "SET synchronous_commit = on; SET lock_timeout = '8s';"
    # So that a machine that vanishes loses its shards within half a minute.
    " SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
)
_OTHERS = (
    "SELECT objid::bigint / 65536, objid::bigint % 65536 FROM pg_locks WHERE locktype = 'advisory' AND granted"
    f" AND classid = {_SHARD} AND objsubid = 2 AND pid <> pg_backend_pid()"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)
# After a network fault, the server may still believe in this process's last connection.
_END_OWN_GHOST = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
)
_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError, TimeoutError)
_LOST = (
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    ConnectionError,
)
_REFUSALS = (asyncpg.IntegrityConstraintViolationError, asyncpg.DataError)
log = logging.getLogger(__name__)


class DoorError(StoreError):
    """The server is down or out of reach, so a supervisor should try again later."""

    exit_status = 1


@lru_cache(maxsize=1024)
def numbered(sql: str) -> str:
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


def _why(error: BaseException) -> str:
    """Give an error's first line. The rest may quote a row, and so a member's id or name."""
    return (str(error).partition("\n")[0] or type(error).__name__).rstrip(".")


@contextmanager
def _failing(deed: str) -> Iterator[None]:
    try:
        yield
    except _FAILURES as error:
        raise StoreError(f"The database cannot be {deed}: {_why(error)}.") from None


async def connect(url: str, name: str = "jester") -> Connection:
    try:
        connection: Connection = await asyncpg.connect(
            url, timeout=CONNECT_SECONDS, command_timeout=CALL_SECONDS, server_settings={"application_name": name}
        )
    except (ValueError, OverflowError):  # Its text may quote a piece of the password.
        raise StoreError(
            "That is not a usable postgresql:// URL. Check its port and options, and percent-encode its password."
        ) from None
    except (OSError, TimeoutError, asyncpg.CannotConnectNowError, asyncpg.TooManyConnectionsError) as error:
        raise DoorError(f"Cannot reach PostgreSQL: {_why(error)}.") from None
    except _FAILURES as error:
        raise StoreError(f"PostgreSQL refused the connection: {_why(error)}.") from None
    return connection


async def version_of(connection: Connection) -> int:
    with _failing("read"):
        if await connection.fetchval("SELECT to_regclass('migrations') IS NULL"):
            return 0
        return int(await connection.fetchval(files.VERSION))


async def check_fitness(connection: Connection) -> None:
    """Refuse a database that would fail later, at a migration or at some member's name."""
    if (encoding := connection.get_settings().server_encoding) not in ("UTF8", "SQL_ASCII"):
        raise StoreError(f"The database's encoding is {encoding}. Create it again with ENCODING 'UTF8'.")
    with _failing("read"):
        if await connection.fetchval("SHOW transaction_read_only") == "on":
            raise StoreError("The database is read-only. Give the primary server's URL, not a replica's.")
        may_create = await connection.fetchval("SELECT has_schema_privilege(current_schema(), 'CREATE')")
    if not may_create and await version_of(connection) < LATEST:
        raise StoreError("This role may not create tables in the database. Make it the database's owner.")


class Postgres:
    """A few connections that read, and one that writes.

    The writer holds the locks on this process's shards, so nothing is ever written without them.
    """

    def __init__(self, url: str, shards: Shards) -> None:
        self._url, self._shards = url, shards
        self._writer: Connection | None = None
        self._readers: list[Connection] = []
        self._reading, self._writing = asyncio.Semaphore(READERS), asyncio.Lock()
        self._name = f"jester {secrets.token_hex(4)}"

    @classmethod
    async def open(cls, url: str, shards: Shards) -> Self:
        engine = cls(url, shards)
        try:
            with _failing("opened"):
                writer = await engine._claim()
                await check_fitness(writer)
                await migrate(engine)
                await writer.execute(f"SELECT pg_advisory_unlock({_STARTING}, 0)")
        except BaseException:
            await engine.close()
            raise
        return engine

    async def _claim(self) -> Connection:
        """Connect the writer and take the shards. It is left holding the starting lock."""
        writer, shards = await connect(self._url, self._name), self._shards
        try:
            await writer.execute(f"SELECT pg_advisory_lock({_STARTING}, 0); {_SESSION}")
            await writer.execute(_END_OWN_GHOST)
            for tries in itertools.count(1):
                clash = next((tuple(row) for row in await writer.fetch(_OTHERS) if shards.overlaps(*row)), None)
                if clash is None:
                    break
                if tries == CLAIM_TRIES:
                    raise files.InUseError(_in_use(*clash))
                await asyncio.sleep(0.1)  # The server takes a moment to see that a killed process has gone.
            locks = [(shards.total * 65536 + one,) for one in shards.ids]
            await writer.executemany(f"SELECT pg_advisory_lock({_SHARD}, $1)", locks)
        except BaseException:
            writer.terminate()
            raise
        self._writer = writer
        return writer

    async def _connected(self) -> Connection:
        if self._writer and not self._writer.is_closed():
            return self._writer
        writer = await self._claim()
        await writer.execute(f"SELECT pg_advisory_unlock({_STARTING}, 0)")
        log.info("Connected to the database again")
        return writer

    async def read(self, sql: str, values: Row) -> Sequence[Row]:
        async with self._reading:
            with _failing("read"):
                while self._readers:
                    with suppress(*_LOST):  # It died while idle, which may show only now.
                        return await self._fetch(self._readers.pop(), sql, values)
                return await self._fetch(await connect(self._url), sql, values)

    async def _fetch(self, reader: Connection, sql: str, values: Row) -> Sequence[Row]:
        try:
            rows = await reader.fetch(numbered(sql), *values)
        except BaseException:
            reader.terminate()
            raise
        self._readers.append(reader)
        return [tuple(row) for row in rows]

    async def commit(self, batch: Batch) -> list[bool]:
        async with self._writing:
            with _failing("written"):
                writer = await self._connected()
                try:
                    for _ in range(COMMIT_TRIES - 1):
                        with suppress(asyncpg.DeadlockDetectedError):  # An erasure locks other processes' rows.
                            return await _transact(writer, batch)
                    return await _transact(writer, batch)
                except _REFUSALS as error:
                    raise RejectedError(_why(error)) from None
                except TimeoutError:
                    writer.terminate()
                    raise

    async def version(self) -> int:
        return await version_of(await self._connected())

    async def preserve(self, version: int) -> None:
        if await (await self._connected()).fetch(_OTHERS):
            raise StoreError("The database needs migrating, but an older Jester is using it. Stop every process first.")
        log.info("Migrating the database from format %d", version)

    async def scrub(self) -> bool:
        """Leave deleted rows to the server's own vacuum."""
        return True

    async def close(self) -> None:
        for connection in filter(None, (self._writer, *self._readers)):
            try:
                await connection.close(timeout=2)
            except _FAILURES:
                connection.terminate()


def _in_use(total: int, shard_id: int) -> str:
    what = "every shard" if total == 1 else f"shard {shard_id} of {total}"
    return f"Another Jester is already running {what} on this database. Stop it, or set other JESTER_SHARD_IDS."


async def _transact(connection: Connection, batch: Batch) -> list[bool]:
    async with connection.transaction():
        await _run(connection, batch.statements)
        return [await _attempt(connection, group) for group in batch.extras]


async def _run(connection: Connection, statements: Sequence[Statement]) -> None:
    for sql, alike in itertools.groupby(statements, lambda statement: statement[0]):
        await connection.executemany(numbered(sql), [values for _, values in alike])


async def _attempt(connection: Connection, group: Sequence[Statement]) -> bool:
    try:
        async with connection.transaction():
            await _run(connection, group)
    except (*_REFUSALS, asyncpg.SyntaxOrAccessError):
        return False
    return True
