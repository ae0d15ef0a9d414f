"""Stale copies of deleted rows leave a SQLite file while it is in use."""

import asyncio
import random
import sqlite3
from contextlib import closing

import pytest

from bot.store.database import Database
from bot.store.engines import sqlite
from bot.store.engines import sqlite_sweep as sweep

RNG = random.Random(1)
SECRETS = [RNG.randbytes(12) for _ in range(200)]
INSERT = "INSERT INTO notes VALUES (?, ?, ?)"


def note(rng, owner):
    # Some bodies overflow their page, and are made of the bytes that begin a b-tree's.
    return rng.randbytes(8), owner, b"\x0d" * rng.choice([10] * 30 + [9000])


def traces(path):
    raw = b"".join(one.read_bytes() for one in path.parent.iterdir())
    return [secret for secret in SECRETS[:100] if secret in raw]


@pytest.fixture
async def path(tmp_path, monkeypatch):
    """A file of many steps, whose process stopped after a deletion and before any sweep."""
    path, rng = tmp_path / "jester.db", random.Random(2)
    async with Database(str(path)) as database:
        await database.write(
            ("CREATE TABLE notes (id BLOB PRIMARY KEY, owner BLOB, body BLOB)", ()),
            ("CREATE INDEX notes_by_owner ON notes (owner)", ()),
            *((INSERT, note(rng, rng.choice(SECRETS))) for _ in range(8000)),
            *(("DELETE FROM notes WHERE owner = ?", (secret,)) for secret in SECRETS[:100]),
        )
    assert traces(path)
    monkeypatch.setattr(sweep, "PAGES_A_STEP", 40)
    monkeypatch.setattr(sqlite, "SWEEP_GAP_SECONDS", 0)
    monkeypatch.setattr(sqlite, "RESUMING_SECONDS", 0)
    return path


def rows_of(path):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return set(connection.execute("SELECT * FROM notes"))


async def test_a_restart_finishes_the_sweep_between_writes_and_changes_no_row(path):
    rng, before, added = random.Random(3), rows_of(path), []
    async with Database(str(path)) as database:
        while database.engine._sweep.pending:
            added += [note(rng, SECRETS[-1]) for _ in range(50)]
            await database.write(*((INSERT, row) for row in added[-50:]))
        assert len(added) > 100
        assert not traces(path)
    assert rows_of(path) == before | set(added)


async def test_a_sweep_waits_for_a_backup_and_writes_do_not(path, monkeypatch):
    monkeypatch.setattr(sqlite, "SWEEP_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(sweep, "CHECKPOINT_WAIT_MS", 1)
    async with Database(str(path)) as database:
        with closing(sqlite3.connect(path)) as backup:
            backup.executescript("BEGIN; SELECT COUNT(*) FROM notes")
            await database.write(("DELETE FROM notes WHERE owner = ?", (SECRETS[-1],)))
            await database.engine.scrub()
            await database.write((INSERT, (b"id", b"owner", b"body")))
            assert database.engine._sweep.pending
        await asyncio.wait_for(database.engine._sweeper, 60)
        assert not traces(path)


async def test_a_file_with_auto_vacuum_is_wiped_and_stays_sound(tmp_path):
    path = tmp_path / "jester.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("PRAGMA auto_vacuum=FULL; CREATE TABLE notes (id, owner, body)")
    async with Database(str(path)) as database:
        await database.write((INSERT, (1, SECRETS[0], 1)), (INSERT, (2, 2, 2)))
        await database.write(("DELETE FROM notes WHERE id = 1", ()))
        await database.engine.scrub()
        assert not traces(path)
    assert rows_of(path) == {(2, 2, 2)}
