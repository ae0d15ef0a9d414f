"""`jester copy-database`, and what the other commands make of PostgreSQL."""

import asyncio
import shutil
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.errors import StoreError
from bot.store import transfer
from bot.store.database import Database
from bot.store.engines import files, postgres
from bot.store.engines.migrations import LATEST
from tests.catalogue import TABLES

FIXTURE = Path(__file__).parent.parent / "fixtures" / f"format-{LATEST}.sqlite"


@pytest.fixture(autouse=True)
def original(tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "ROWS_A_PAGE", 7)
    shutil.copy(FIXTURE, tmp_path / "old.db")


def rows(path):
    with closing(sqlite3.connect(path)) as database:
        return {
            name: set(database.execute(f"SELECT * FROM {name}")) for name in ("migrations", *(t.name for t in TABLES))
        }


def test_a_database_goes_to_either_engine_and_back_unchanged(jester, location):
    there = jester("copy-database", "old.db", location)
    assert (there.status, f"ok  steps: {len(rows('old.db')['steps']):,}\n" in there.out) == (0, True)
    assert jester("copy-database", location, "back.db").status == 0
    assert rows("back.db") == rows("old.db")
    assert "already holds" in jester("copy-database", "old.db", location).error


def test_a_copy_that_differs_is_reported_and_never_opens(jester, location, monkeypatch):
    write = Database.write

    def garbled(self, *statements):
        return write(self, *((sql, ["Eve" if one == "Ada" else one for one in row]) for sql, row in statements))

    monkeypatch.setattr(Database, "write", garbled)
    assert "copy of members differs" in jester("copy-database", "old.db", location).error
    monkeypatch.setenv("JESTER_DATABASE", location)
    assert "never finished" in jester("doctor").error


def test_a_source_that_is_missing_empty_or_in_use_is_refused_and_nothing_is_made(jester, location, tmp_path):
    assert jester("copy-database", location, "new.db").status == 2
    assert "same database" in jester("copy-database", "old.db", "old.db").error
    with files.claim(tmp_path / "old.db"):
        assert "already using" in jester("copy-database", "old.db", "new.db").error
    assert not (tmp_path / "new.db").exists()


def test_doctor_looks_at_postgresql_and_backup_points_to_pg_dump(jester, postgresql, monkeypatch):
    monkeypatch.setenv("JESTER_DATABASE", postgresql)
    assert "will be created" in jester("doctor").out
    assert "pg_dump" in jester("backup", "copy.db").error
    monkeypatch.setenv("JESTER_DATABASE", f"{postgresql}_missing")
    assert "does not exist" in jester("doctor").error


@pytest.mark.parametrize(
    ("url", "status"),
    [("postgresql://me:secret@127.0.0.1:{}/db", 1), ("postgresql://127.0.0.1:secret/db", 2), ("redis://:secret@x", 2)],
)
def test_a_server_out_of_reach_gets_one_line_without_its_password(jester, url, status):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        ran = jester("copy-database", "old.db", url.format(deaf.getsockname()[1]))
    assert (ran.status, ran.error.count("\n"), "secret" in ran.error) == (status, 1, False)


def test_a_port_out_of_range_gets_one_line(jester):
    assert "not a usable" in jester("copy-database", "old.db", "postgresql://127.0.0.1:99999/db").error


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (["DROP DATABASE {}", "CREATE DATABASE {} ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0"], "UTF8"),
        (["ALTER DATABASE {} SET role = pg_monitor"], "may not create tables"),
        (["ALTER DATABASE {} SET default_transaction_read_only = on"], "read-only"),
    ],
)
async def test_an_unfit_database_is_refused_by_doctor_and_at_the_start(
    jester, postgresql, monkeypatch, spoil, complaint
):
    server, _, name = postgresql.rpartition("/")
    connection = await postgres.connect(f"{server}/postgres")
    for sql in spoil:
        await connection.execute(sql.format(name))
    await connection.close()
    monkeypatch.setenv("JESTER_DATABASE", postgresql)
    assert complaint in (await asyncio.to_thread(jester, "doctor")).error
    with pytest.raises(StoreError, match=complaint):
        await Database(postgresql).open()
