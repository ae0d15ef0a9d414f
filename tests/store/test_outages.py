"""A database that is distant, silent, locked, read-only or full, or behind a provider's URL or pool."""

import asyncio
import os
import shutil
import socket
import sqlite3
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from bot.cli.doctor import server_version
from bot.errors import StoreError
from bot.store.database import Database
from bot.store.engines import postgres
from tests.store.proxy import Proxy

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")


def put(key):
    return "INSERT INTO guilds (guild_id) VALUES (?)", (key,)


async def keys(database):
    return [row[0] for row in await database.read("SELECT guild_id FROM guilds ORDER BY guild_id")]


@pytest.fixture
async def proxy(postgresql):
    async with Proxy(postgresql) as proxy:
        yield proxy


@pytest.fixture
async def distant(proxy):
    async with Database(proxy.url) as database:
        yield database


async def test_a_write_takes_two_round_trips(proxy, distant):
    proxy.requests = 0
    await distant.write(put(1), ("UPDATE guilds SET left_at = ?", (2,)), put(3))
    assert proxy.requests == 2


@pytest.mark.parametrize("text", ["", "'); DROP TABLE guilds; --", "\\' ? %s $1 $$ \\x27", "é🃏\n名"])
async def test_values_come_back_as_they_were_written(location, text):
    rating = -(2**63), 2**63 - 1, text, -0.1 / 3, 1e-300
    async with Database(location) as database:
        await database.write(
            ("INSERT INTO league_ratings (guild_id, user_id, board, mu, sigma) VALUES (?, ?, ?, ?, ?)", rating),
            ("INSERT INTO deliveries VALUES (1, 1, 1 -?, ?)", (-1, text.encode())),
        )
        assert await database.read("SELECT guild_id, user_id, board, mu, sigma FROM league_ratings") == [rating]
        assert await database.read("SELECT revision, place FROM deliveries") == [(2, text.encode())]


@pytest.mark.parametrize(("moment", "uncertain"), [(b"BEGIN", False), (b"SAVEPOINT", False), (b"COMMIT", True)])
async def test_a_silent_connection_is_dropped_at_one_deadline(proxy, distant, monkeypatch, moment, uncertain):
    proxy.silence_at = moment
    with monkeypatch.context() as patch:
        patch.setattr(postgres, "CALL_SECONDS", 0.3)
        with pytest.raises(StoreError) as failure:
            await distant.write(put(1), extras=[put(2)])
    assert failure.value.uncertain == uncertain
    await distant.write(put(1))
    assert await keys(distant) == [1]


async def test_a_write_whose_commit_went_unanswered_is_uncertain(proxy, distant):
    proxy.cut_after = b"COMMIT"
    with pytest.raises(StoreError) as failure:
        await distant.write(put(1))
    assert failure.value.uncertain
    assert await keys(distant) == [1]


async def test_a_read_on_a_silently_dead_connection_is_tried_on_a_new_one(proxy, distant, monkeypatch):
    monkeypatch.setattr(postgres, "IDLE_READER_SECONDS", 0.1)
    await distant.read("SELECT 1")
    proxy.silence_at = b"SELECT 2"
    assert await distant.read("SELECT 2") == [(2,)]


async def test_a_locked_table_fails_only_what_needs_it(postgresql, monkeypatch):
    monkeypatch.setattr(postgres, "_SESSION", "SET lock_timeout = '100ms'")
    locked = "DELETE FROM league_reigns", ()
    async with Database(postgresql) as database:
        other = await postgres.connect(postgresql)
        await other.execute("BEGIN; LOCK league_reigns")
        writes = database.write(put(1), extras=[locked]), database.write(locked), database.write(put(2))
        settled, refused, moved = await asyncio.gather(*writes, return_exceptions=True)
        with pytest.raises(StoreError, match="lock timeout"):
            await database.read("SELECT * FROM league_reigns")
        await other.close()
        assert (settled, type(refused), moved) == (False, StoreError, True)
        assert await keys(database) == [1, 2]


async def test_a_call_that_hangs_is_given_up_and_nothing_is_queued_behind_it(tmp_path, monkeypatch):
    async with Database(str(tmp_path / "jester.db")) as database:
        thawed = asyncio.Event()
        with monkeypatch.context() as patch:
            patch.setattr("bot.store.database.LONGEST_WAIT_SECONDS", 0.01)
            patch.setattr(database.engine, "read", lambda *_: thawed.wait())
            patch.setattr(database.engine, "commit", lambda _: asyncio.gather(thawed.wait()))
            for call, uncertain in (
                (database.read("SELECT 1"), False),
                *((database.write(put(1)), one) for one in (True, False)),
            ):
                with pytest.raises(StoreError) as failure:
                    await call
                assert failure.value.uncertain == uncertain
        thawed.set()
        await asyncio.sleep(0.01)
        await database.write(put(2))
        assert await keys(database) == [2]


async def guard_until(database, *, writable):
    guard = asyncio.create_task(database.guard())
    with suppress(TimeoutError):
        async with asyncio.timeout(5):
            while database.writable != writable:  # noqa: ASYNC110 - It is a plain attribute.
                await asyncio.sleep(0.01)
    guard.cancel()
    return database.writable


async def test_the_health_probe_fails_on_a_full_file_until_there_is_room(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.store.database.GUARD_SECONDS", 0.01)
    async with Database(str(tmp_path / "jester.db")) as database:
        await database.engine._writer.executescript("VACUUM; PRAGMA max_page_count = 1")
        assert not await guard_until(database, writable=False)
        await database.write()
        assert not database.writable
        await database.engine._writer.executescript("PRAGMA max_page_count = 100000")
        assert await guard_until(database, writable=True)
        assert await database.read("SELECT * FROM steps") == []


async def test_the_health_probe_fails_on_a_read_only_server(postgresql, monkeypatch):
    monkeypatch.setattr("bot.store.database.GUARD_SECONDS", 0.01)
    async with Database(postgresql) as database:
        await database.write(("SET default_transaction_read_only = on", ()))
        assert not await guard_until(database, writable=False)
        assert await guard_until(database, writable=True)


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        (sqlite3.SQLITE_FULL, 1, "disk may be full"),
        (sqlite3.SQLITE_IOERR_SHMSIZE, 1, "disk may be full"),
        (sqlite3.SQLITE_BUSY, 1, "Cannot open"),
        (sqlite3.SQLITE_NOTADB, 2, "JESTER_DATABASE"),
    ],
)
async def test_a_start_that_may_work_later_exits_unlike_a_bad_setting(tmp_path, monkeypatch, code, status, words):
    def fail(_):
        error = sqlite3.OperationalError("no")
        error.sqlite_errorcode = code
        raise error

    monkeypatch.setattr("bot.store.engines.sqlite.Sweep", fail)
    with pytest.raises(StoreError, match=words) as failure:
        await Database(str(tmp_path / "jester.db")).open()
    assert failure.value.exit_status == status


async def test_the_usual_options_of_a_url_are_taken(postgresql):
    options = "connect_timeout=10&channel_binding=prefer&keepalives=1&sslmode=prefer&options=-c%20work_mem%3D5MB"
    async with Database(f"{postgresql}?{options}") as database:
        assert await database.read("SHOW work_mem") == [("5MB",)]


@pytest.mark.parametrize("option", ["channel_binding=require", "pgbouncer=true", "connect_timeout=soon"])
async def test_an_option_that_cannot_be_honoured_is_named(postgresql, option):
    with pytest.raises(StoreError, match=option.partition("=")[0]) as failure:
        await Database(f"{postgresql}?{option}").open()
    assert failure.value.exit_status == 2


@pytest.fixture
async def pooled(request, postgresql, tmp_path):
    """The URL of a PgBouncer with the settings that the test gives."""
    if not PGBOUNCER:
        pytest.skip("needs pgbouncer")
    server = urlsplit(postgresql)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    (tmp_path / "users").write_text(f'"{server.username}" ""\n')
    (tmp_path / "pool.ini").write_text(
        f"[databases]\n* = host={server.hostname} port={server.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = trust\nauth_file = {tmp_path}/users\n{request.param}\n"
    )
    user = ["-u", "nobody"] if os.geteuid() == 0 else []
    pool = await asyncio.create_subprocess_exec(PGBOUNCER, *user, tmp_path / "pool.ini", stderr=asyncio.subprocess.PIPE)
    async for line in pool.stderr:
        if b"process up" in line:
            break
    yield postgresql.replace(f":{server.port}/", f":{port}/")
    pool.kill()
    await pool.communicate()


@pytest.mark.parametrize(
    "pooled", ["pool_mode = transaction", "pool_mode = transaction\nserver_round_robin = 1"], indirect=True
)
async def test_a_pool_in_transaction_mode_is_refused_by_the_start_and_the_doctor(pooled):
    for attempt in (Database(pooled).open, lambda: server_version(pooled)):
        with pytest.raises(StoreError, match="session mode") as failure:
            await attempt()
        assert failure.value.exit_status == 2


@pytest.mark.parametrize("pooled", ["pool_mode = session"], indirect=True)
async def test_a_pool_in_session_mode_works(pooled):
    async with Database(pooled) as database:
        await database.write(put(1))
        assert await keys(database) == [1]
