"""One member's rows, in every table and every server."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterable, Sequence
from typing import Any, NamedTuple

from bot.store.catalogue import Listing
from bot.store.database import Database
from bot.store.engines.base import Statement
from bot.store.sessions import Head, load_state


class ErasureNotice(NamedTuple):
    """A `notices` row."""

    session_id: int
    guild_id: int
    erasure: int


class Sitting(NamedTuple):
    """A session that knows a member by the number `member`, with the moves of each of its steps."""

    member: int
    head: Head
    seating: bytes
    moves: Sequence[bytes]


def personal_tables(database: Database) -> list[Listing]:
    return [table for table in database.tables if table.member_columns]


async def rows_of(database: Database, table: Listing, user_id: int) -> list[dict[str, Any]]:
    concerns = " OR ".join(f"{column} = ?" for column in table.member_columns)
    rows = await database.read(
        f"SELECT {', '.join(table.columns)} FROM {table.name} WHERE {concerns}", *[user_id] * len(table.member_columns)
    )
    return [dict(zip(table.columns, row, strict=True)) for row in sorted(map(tuple, rows))]


async def sittings(database: Database, user_id: int) -> AsyncIterator[Sitting]:
    """Read a member's sessions one at a time, so that clicks go between them."""
    seated = await database.read("SELECT session_id, number FROM members WHERE user_id = ?", user_id)
    for session_id, member in sorted(map(tuple, seated)):
        await asyncio.sleep(0)  # A short read does not yield by itself.
        if state := await load_state(database, session_id):
            head, _, seating, _ = state
            steps = await database.read("SELECT moves FROM steps WHERE session_id = ? ORDER BY revision", session_id)
            yield Sitting(member, head, seating, [step[0] for step in steps])


def _own_rows(tables: Iterable[Listing]) -> list[str]:
    """Return a FROM and WHERE clause, which takes a member's id, for each column that an erasure deletes by."""
    return [f"FROM {table.name} WHERE {one} = ?" for table in tables if not table.kept for one in table.member_columns]


def _union(column: str, clauses: Sequence[str]) -> str:
    return " UNION ".join(f"SELECT {column} {rows}" for rows in clauses)


async def servers_of(database: Database, user_id: int) -> list[int]:
    """List the servers in which erasing a member would delete something."""
    own = _own_rows(database.tables)
    return [row[0] for row in await database.read(_union("guild_id", own), *[user_id] * len(own))]


def _holding(database: Database, user_id: int) -> Statement:
    """Return the query for the sessions, still being delivered, that may hold a member's rows in memory."""
    clauses = _own_rows(table for table in database.tables if table.log) + [
        f"FROM {table.name} t CROSS JOIN deliveries d WHERE t.user_id = ? AND d.guild_id = t.guild_id"
        for table in database.tables
        if table.loaded
    ]
    sql = f"SELECT session_id FROM deliveries WHERE session_id IN ({_union('session_id', clauses)})"
    return sql, [user_id] * len(clauses)


def erase(database: Database, user_id: int) -> list[Statement]:
    """Delete a member's rows, and leave a notice wherever a process may still hold them in memory."""
    erasure = secrets.randbits(63)
    notify = "INSERT INTO notices (session_id, guild_id, erasure)"
    own = _own_rows(database.tables)
    holding, ids = _holding(database, user_id)
    return [
        # Takes the row locks that a session's own commit takes, so that one of the two sees all of the other.
        (f"UPDATE states SET wait = wait WHERE session_id IN ({holding})", ids),
        (
            f"{notify} SELECT session_id, guild_id, CAST(? AS BIGINT) FROM states WHERE session_id IN ({holding})",
            (erasure, *ids),
        ),
        (
            f"{notify} SELECT 0, guild_id, CAST(? AS BIGINT) FROM ({_union('guild_id', own)}) AS visited",
            (erasure, *[user_id] * len(own)),
        ),
        *((table.anonymise, (user_id,)) for table in database.tables if table.anonymise),
        *((f"DELETE {rows}", (user_id,)) for rows in own),
    ]


async def notices(database: Database) -> list[ErasureNotice]:
    return [ErasureNotice(*row) for row in await database.read("SELECT session_id, guild_id, erasure FROM notices")]


def drop_notice(notice: ErasureNotice) -> Statement:
    return "DELETE FROM notices WHERE session_id = ? AND guild_id = ? AND erasure = ?", notice


def require_no_notice(session_id: int) -> Statement:
    """Return a statement that fails its transaction, with a duplicate key, while the session has a notice."""
    columns = "session_id, guild_id, erasure"
    return f"INSERT INTO notices ({columns}) SELECT {columns} FROM notices WHERE session_id = ?", (session_id,)
