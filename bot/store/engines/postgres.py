"""PostgreSQL, through asyncpg."""

import asyncio
import itertools
import logging
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from typing import Self, TypeAlias

import asyncpg

from bot.errors import StoreError
from bot.store.engines import files
from bot.store.engines.base import Batch, BlockedError, OutageError, RejectedError, Row, Statement
from bot.store.engines.migrations import LATEST, migrate
from bot.store.engines.postgres_script import script
from bot.store.engines.postgres_url import address_of
from bot.store.engines.shards import Shards

Connection: TypeAlias = "asyncpg.Connection[asyncpg.Record]"
CALL_SECONDS, IDLE_READER_SECONDS, READ_SECONDS, START_SECONDS = 5.0, 1.5, 15, 30
SLOWEST_BYTES_A_SECOND = 200_000
CLAIM_TRIES = 8
READERS, COMMIT_TRIES = 4, 3
# Advisory locks: one that processes hold in turn while they start, and one for each shard of each total.
_STARTING, _SHARD = 0x4A455354, 0x4A455355
_SESSION = (
    "SET synchronous_commit = on; SET lock_timeout = '2s'; SET idle_in_transaction_session_timeout = '10s';"
    # So that a machine that vanishes loses its shards within half a minute.
    " SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
)
# A locked table must not use up the readers, nor let a game's standings hold up everyone's moves.
_READER_SESSION = "SET lock_timeout = '500ms'"
_BEFORE_EXTRAS = "SAVEPOINT extra; SET LOCAL lock_timeout = '50ms';"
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
    OSError,
)
_REFUSALS = (asyncpg.IntegrityConstraintViolationError, asyncpg.DataError)
log = logging.getLogger(__name__)


@lru_cache(maxsize=1024)
def numbered(sql: str) -> str:
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


def _why(error: BaseException) -> str:
    """Return an error's first line. The rest may quote a row, and so a member's id or name."""
    return (str(error).partition("\n")[0] or type(error).__name__).rstrip(".")


@contextmanager
def _failing(deed: str) -> Iterator[None]:
    try:
        yield
    except _FAILURES as error:
        kind = StoreError if isinstance(error, asyncpg.SyntaxOrAccessError) else OutageError
        raise kind(f"The database cannot be {deed}: {_why(error)}.") from None


async def connect(url: str, name: str = "jester") -> Connection:
    try:
        address = address_of(url)
        connection: Connection = await asyncpg.connect(
            address.url,
            timeout=address.connect_seconds,
            command_timeout=CALL_SECONDS,
            ssl=address.system_roots or None,
            server_settings={"application_name": name},
        )
    except (ValueError, OverflowError):  # Its text may quote a piece of the password.
        raise StoreError(
            "That is not a usable postgresql:// URL. Check its port and options, and percent-encode its password."
        ) from None
    except (*_LOST, asyncpg.InsufficientResourcesError, asyncpg.UndefinedObjectError) as error:
        if re.match("unrecognized configuration parameter|unsupported startup parameter", _why(error)):
            raise StoreError(f"PostgreSQL refused an option: {_why(error)}. Remove it from the URL.") from None
        if isinstance(error, asyncpg.UndefinedObjectError) or "authentication failed" in _why(error):
            raise StoreError(f"PostgreSQL refused the connection: {_why(error)}.") from None
        raise OutageError(f"Cannot reach PostgreSQL: {_why(error)}.") from None
    except _FAILURES as error:
        raise StoreError(f"PostgreSQL refused the connection: {_why(error)}.") from None
    return connection


async def version_of(connection: Connection) -> int:
    with _failing("read"):
        if await connection.fetchval("SELECT to_regclass('migrations') IS NULL"):
            return 0
        return int(await connection.fetchval(files.VERSION))


async def check_sessions(url: str) -> None:
    """Refuse a pool in transaction mode, where two clients share a server process or one moves between several."""
    seen: set[tuple[int, bytes]] = set()

    async def note(client: int, pid: bytes) -> None:
        seen.add((client, bytes(pid)))

    with ExitStack() as stack, _failing("read"):
        clients = []
        for _ in range(2):
            clients.append(await connect(url))
            stack.callback(clients[-1].terminate)
        for client in (0, 0, 1, 1, 0, 1):  # COPY needs no prepared statement, which such a pool would mislay.
            await clients[client].copy_from_query("SELECT pg_backend_pid()", output=partial(note, client))
    if not len(seen) == len({pid for _, pid in seen}) == len(clients):
        raise StoreError(
            "That URL leads to a pool in transaction mode, which cannot hold Jester's locks. "
            "Give the database's direct URL, or that of a pool in session mode."
        )


async def check_fitness(connection: Connection) -> None:
    """Refuse a database that would fail later, at a migration or at some member's name."""
    if (encoding := connection.get_settings().server_encoding) not in ("UTF8", "SQL_ASCII"):
        raise StoreError(f"The database's encoding is {encoding}. Create it again with ENCODING 'UTF8'.")
    with _failing("read"):
        if await connection.fetchval("SHOW transaction_read_only") == "on":
            raise OutageError("The database is read-only. Its disk may be full, or the URL may be a replica's.")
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
        await check_sessions(url)
        engine = cls(url, shards)
        try:
            with _failing("opened"):
                writer = await engine._claim(START_SECONDS)
                await check_fitness(writer)
                await migrate(engine)
                await writer.execute(f"SELECT pg_advisory_unlock({_STARTING}, 0)")
        except BaseException:
            await engine.close()
            raise
        return engine

    async def _claim(self, patience: float) -> Connection:
        """Connect the writer and take the shards. It is left holding the starting lock."""
        writer, shards = await connect(self._url, self._name), self._shards
        try:
            await writer.execute(
                f"{_END_OWN_GHOST}; SELECT pg_advisory_lock({_STARTING}, 0); {_SESSION}", timeout=patience
            )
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
        writer = await self._claim(CALL_SECONDS)
        try:
            await writer.execute(f"SELECT pg_advisory_unlock({_STARTING}, 0)")
        except BaseException:
            writer.terminate()
            raise
        log.info("Connected to the database again")
        return writer

    async def read(self, sql: str, values: Row) -> Sequence[Row]:
        async with self._reading:
            with _failing("read"):
                if self._readers:
                    with suppress(*_LOST):
                        return await self._fetch(self._readers.pop(), sql, values, IDLE_READER_SECONDS)
                    while self._readers:  # It died while idle, and whatever killed it has had the others too.
                        self._readers.pop().terminate()
                return await self._fetch(await connect(self._url), sql, values, READ_SECONDS, new=True)

    async def _fetch(
        self, reader: Connection, sql: str, values: Row, seconds: float, *, new: bool = False
    ) -> Sequence[Row]:
        try:
            if new:
                await reader.execute(_READER_SESSION)
            rows = await reader.fetch(numbered(sql), *values, timeout=seconds)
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
                except asyncpg.LockNotAvailableError as error:
                    raise BlockedError(_why(error)) from None
                except asyncpg.ReadOnlySQLTransactionError:
                    writer.terminate()  # After a failover, the same address leads to the new primary.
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
    """Send the statements, and then COMMIT, under one deadline. A connection that misses it is dropped."""
    main, extras = script(batch.statements), [_script_or_none(group) for group in batch.extras]
    size = len(main) + sum(len(group or "") for group in extras)
    seconds = CALL_SECONDS + batch.extra_seconds + size / SLOWEST_BYTES_A_SECOND
    committing = False
    try:
        async with asyncio.timeout(seconds):
            try:
                await connection.execute(f"BEGIN;{main}", timeout=seconds)
            except asyncpg.PostgresError as error:
                if not isinstance(error, _LOST):
                    await connection.execute("ROLLBACK")
                raise
            held = [group is not None and await _attempt(connection, group) for group in extras]
            committing = True
            await connection.execute("COMMIT", timeout=seconds)
    except BaseException as error:
        if isinstance(error, _LOST) or not isinstance(error, asyncpg.PostgresError) or connection.is_in_transaction():
            connection.terminate()
        if committing and isinstance(error, _LOST):
            raise OutageError(f"The database did not confirm a write: {_why(error)}.", uncertain=True) from None
        raise
    return held


def _script_or_none(group: Sequence[Statement]) -> str | None:
    try:
        return script(group)
    except RejectedError:
        return None


async def _attempt(connection: Connection, group: str) -> bool:
    try:
        # The savepoint goes first and alone, since nothing runs of a script that the server cannot parse.
        await connection.execute(_BEFORE_EXTRAS)
        await connection.execute(group)
    except asyncpg.PostgresError as error:
        if isinstance(error, _LOST):
            raise
        await connection.execute("ROLLBACK TO extra")
        return False
    return True
