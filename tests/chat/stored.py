"""What the database holds, as rows and as bytes."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.catalogue import TABLES


def outsider(world):
    return closing(sqlite3.connect(world.settings.database, isolation_level=None))


def tables_holding(world, guild):
    with outsider(world) as database:
        return {
            table.name
            for table in TABLES
            if database.execute(f"SELECT 1 FROM {table.name} WHERE guild_id = ?", (guild.id,)).fetchone()
        }


def traces(world, member, *typed):
    """List what the database and its write-ahead log show of a member, in used pages or free ones."""
    # Closing a file lets go of the whole process's locks on it, so the shared-memory file is left alone.
    raw = b"".join(Path(world.settings.database + suffix).read_bytes() for suffix in ("", "-wal"))
    signs = [member.id.to_bytes(8), *(text.encode() for text in (str(member.id), member.name, *typed))]
    return [sign for sign in signs if sign in raw]
