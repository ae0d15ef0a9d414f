"""The database as another program sees it, on either engine."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from bot.store.database import is_url
from bot.store.engines import postgres
from tests.catalogue import TABLES


def outsider(world):
    return closing(sqlite3.connect(world.settings.database, isolation_level=None))


async def _ask_server(url, sql, values):
    connection = await postgres.connect(url)
    try:
        return [tuple(row) for row in await connection.fetch(postgres.numbered(sql), *values)]
    finally:
        await connection.close()


def query(world, sql, *values):
    if is_url(world.settings.database):
        with ThreadPoolExecutor() as thread:
            return thread.submit(asyncio.run, _ask_server(world.settings.database, sql, values)).result()
    with outsider(world) as database:
        return database.execute(sql, values).fetchall()


def tables_holding(world, guild):
    sql = " UNION ".join(f"SELECT '{table.name}' FROM {table.name} WHERE guild_id = {guild.id}" for table in TABLES)
    return {name for (name,) in query(world, sql)}


def traces(world, member, *typed):
    """List what shows of a member: in PostgreSQL's rows, or anywhere in SQLite's file and write-ahead log."""
    if is_url(world.settings.database):
        rows = query(world, " UNION ALL ".join(f"SELECT record_send(one) FROM {table.name} one" for table in TABLES))
        raw = b"".join(row for (row,) in rows)
    else:
        # Closing a file lets go of the whole process's locks on it, so the shared-memory file is left alone.
        raw = b"".join(Path(world.settings.database + suffix).read_bytes() for suffix in ("", "-wal"))
    signs = [member.id.to_bytes(8), *(text.encode() for text in (str(member.id), member.name, *typed))]
    return [sign for sign in signs if sign in raw]
