"""Copying a whole database, from either engine to either."""

from collections.abc import AsyncIterator, Callable, Sequence
from hashlib import blake2b

from bot.errors import StoreError
from bot.store.catalogue import Listing
from bot.store.database import Database
from bot.store.engines.base import Row
from bot.store.engines.migrations import UNFINISHED_COPY

ROWS_A_PAGE = 500


async def _pages(database: Database, table: Listing) -> AsyncIterator[Sequence[Row]]:
    key, marks = ", ".join(table.key), ", ".join("?" * len(table.key))
    select, order = f"SELECT {', '.join(table.columns)} FROM {table.name}", f"ORDER BY {key} LIMIT {ROWS_A_PAGE}"
    rows = await database.read(f"{select} {order}")
    while rows:
        yield rows
        rows = await database.read(f"{select} WHERE ({key}) > ({marks}) {order}", *rows[-1][: len(table.key)])


def _digest(rows: Sequence[Row]) -> int:
    """Sum the rows' hashes, since the engines may sort text differently."""
    return sum(int.from_bytes(blake2b(repr(tuple(row)).encode(), digest_size=16).digest()) for row in rows)


async def copy(source: Database, target: Database, report: Callable[[str, int], None]) -> None:
    """Fill an empty database, and read it all back. Until that agrees, no Jester will open it."""
    for table in source.tables:
        if await target.read(f"SELECT 1 FROM {table.name} LIMIT 1"):
            raise StoreError("The target already holds Jester's data. Give a new file, or an empty database.")
    await target.write(("INSERT INTO migrations (version) VALUES (?)", (UNFINISHED_COPY,)))
    for table in source.tables:
        insert = f"INSERT INTO {table.name} ({', '.join(table.columns)}) VALUES ({', '.join('?' * len(table.columns))})"
        digest = arrived = 0
        async for rows in _pages(source, table):
            await target.write(*((insert, row) for row in rows))
            digest += _digest(rows)
        async for rows in _pages(target, table):
            digest, arrived = digest - _digest(rows), arrived + len(rows)
        if digest or arrived != (await source.read(f"SELECT COUNT(*) FROM {table.name}"))[0][0]:
            raise StoreError(f"The copy of {table.name} differs from the original. Delete the target and try again.")
        report(table.name, arrived)
    await target.write(("DELETE FROM migrations WHERE version = ?", (UNFINISHED_COPY,)))
