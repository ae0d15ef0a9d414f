"""Several processes' claims on one database."""

import asyncio
import time
from itertools import product

import pytest

from bot.errors import StoreError
from bot.store.database import Database
from bot.store.engines import migrations, postgres
from bot.store.engines.files import InUseError
from bot.store.engines.shards import EVERY_SHARD, Shards

PUT = "INSERT INTO guilds (guild_id) VALUES (?) ON CONFLICT DO NOTHING", (1,)


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(postgres, "CLAIM_TRIES", 3)
    monkeypatch.setattr("bot.store.database.GUARD_SECONDS", 0.01)


async def cut_off(url):
    """End every other connection, as a restart of the server would."""
    connection = await postgres.connect(url)
    await connection.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    await connection.close()


def test_shards_overlap_exactly_when_some_server_is_on_both():
    every = [(total, one) for total in range(1, 9) for one in range(total)]
    for (total, one), other in product(every, every):
        ours, theirs = Shards(total, [one]), Shards(other[0], [other[1]])
        assert ours.overlaps(*other) == any(ours.holds(nth << 22) and theirs.holds(nth << 22) for nth in range(64))


async def test_sql_and_python_agree_on_whose_a_server_is(location):
    guilds, shards = [(2**40 + nth) << 22 | 12345 for nth in range(12)], Shards(5, (1, 4))
    async with Database(location) as database:
        await database.write(*((PUT[0], (one,)) for one in guilds))
        rows = await database.read(f"SELECT guild_id FROM guilds WHERE {shards.condition} ORDER BY guild_id")
    assert [one for (one,) in rows] == list(filter(shards.holds, guilds))


async def test_a_second_process_for_every_shard_is_refused_until_the_first_ends(location):
    async with Database(location):
        with pytest.raises(InUseError):
            await Database(location).open()
    async with Database(location) as database:
        assert await database.write(PUT)


async def test_processes_that_start_together_migrate_once_and_only_overlaps_are_refused(postgresql):
    running = [Database(postgresql, shards) for shards in (Shards(2, [0]), Shards(4, [1]), Shards(4, [3]))]
    await asyncio.gather(*(one.open() for one in running))
    for shards in (Shards(4, [2]), Shards(3, [0]), EVERY_SHARD):
        with pytest.raises(InUseError, match=r"shard \d of \d"):
            await Database(postgresql, shards).open()
    assert await running[0].read("SELECT COUNT(*) FROM migrations") == [(migrations.LATEST,)]
    await asyncio.gather(*(one.close() for one in running))


async def test_no_migration_runs_under_an_older_process(postgresql, monkeypatch):
    async with Database(postgresql, Shards(2, [0])):
        monkeypatch.setattr(migrations, "LATEST", migrations.LATEST + 1)
        with pytest.raises(StoreError, match="Stop every process"):
            await Database(postgresql, Shards(2, [1])).open()


async def test_after_a_lost_connection_the_shards_are_taken_again(postgresql):
    async with Database(postgresql) as database:
        await database.read("SELECT 1")
        await cut_off(postgresql)
        assert await database.write(PUT)
        assert await database.read("SELECT guild_id FROM guilds") == [(1,)]
        with pytest.raises(InUseError):
            await Database(postgresql).open()


async def test_a_process_whose_shards_were_taken_meanwhile_writes_nothing_and_gives_up(postgresql):
    async with Database(postgresql) as ousted:
        await cut_off(postgresql)
        async with Database(postgresql) as usurper:
            with pytest.raises(InUseError):
                await ousted.write(PUT)
            with pytest.raises(InUseError):
                await asyncio.wait_for(ousted.guard(), 10)
            assert await usurper.read("SELECT * FROM guilds") == []


async def test_a_deadlock_with_another_process_refuses_nobody(postgresql):
    touch = "UPDATE guilds SET left_at = 1 WHERE guild_id = ?"
    async with Database(postgresql, Shards(2, [0])) as one, Database(postgresql, Shards(2, [1])) as other:
        await one.write(PUT, (PUT[0], (2,)))
        brisk, pause = ("SET LOCAL deadlock_timeout = 10", ()), ("SELECT pg_sleep(0.1)", ())
        assert await asyncio.gather(
            one.write(brisk, (touch, (1,)), pause, (touch, (2,))),
            other.write(brisk, (touch, (2,)), pause, (touch, (1,))),
        ) == [True, True]


async def test_a_reader_that_died_unnoticed_costs_no_read(postgresql):
    async with Database(postgresql) as database:
        await asyncio.gather(*(database.read("SET idle_session_timeout = 20") for _ in range(2)))
        time.sleep(0.1)  # noqa: ASYNC251 - The loop must not hear of it.
        assert await database.read("SELECT 1") == [(1,)]
