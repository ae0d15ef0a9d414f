"""What the store needs from a database engine."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from bot.errors import StoreError

Row = Sequence[Any]
Statement = tuple[str, Row]


class Batch(NamedTuple):
    """One transaction. Each group of `extras` runs under a savepoint, so it can fail alone.

    `extra_seconds` lengthens the deadline, for work that is known to be slow.
    """

    statements: Sequence[Statement]
    extras: Sequence[Sequence[Statement]] = ()
    extra_seconds: float = 0


class OutageError(StoreError):
    """A fault that may pass, such as a full disk or a server that is down, so a supervisor should try again later."""

    exit_status = 1


class RejectedError(Exception):
    """The database is working, but refused a statement."""


class BlockedError(RejectedError):
    """A statement needs something that another connection has locked."""


class Engine(Protocol):
    """A connection that takes portable SQL with `?` placeholders. It fails with `StoreError` or `RejectedError`."""

    async def read(self, sql: str, values: Row) -> Sequence[Row]: ...

    async def commit(self, batch: Batch) -> list[bool]:
        """Run the batch durably, and say which groups of extras held."""

    async def version(self) -> int:
        """Return the number of the last migration applied, or 0 for a new database."""

    async def preserve(self, version: int) -> None:
        """Keep a way back, before the database is migrated from this version."""

    async def scrub(self) -> bool:
        """Wipe what the engine can of deleted rows from its files. False if that must be tried again later."""

    async def close(self) -> None: ...
