import asyncio

import pytest

from bot.errors import StoreError
from bot.store.database import Database
from bot.store.engines.migrations import LATEST


@pytest.fixture
async def database(location):
    async with Database(location) as database:
        yield database


def put(key):
    return "INSERT INTO deliveries (session_id, guild_id, revision) VALUES (?, 1, 0)", (key,)


async def keys(database):
    return [row[0] for row in await database.read("SELECT session_id FROM deliveries ORDER BY session_id")]


async def test_a_new_database_gets_every_migration_once(database):
    await database.close()
    await database.open()
    assert [row[0] for row in await database.read("SELECT version FROM migrations")] == list(range(1, LATEST + 1))


async def test_a_database_from_a_newer_version_is_refused(database):
    await database.write(("INSERT INTO migrations (version) VALUES (?)", (LATEST + 1,)))
    await database.close()
    with pytest.raises(StoreError, match="newer Jester"):
        await database.open()


async def test_writes_that_pile_up_share_one_commit(database, monkeypatch):
    batches, commit = [], database.engine.commit
    monkeypatch.setattr(database.engine, "commit", lambda batch: batches.append(batch) or commit(batch))
    await asyncio.gather(*(database.write(put(key)) for key in range(20)))
    assert len(batches) == 1
    assert await keys(database) == list(range(20))


async def test_a_refused_write_fails_whole_and_alone(database):
    writes = database.write(put(1)), database.write(put(2), put(1)), database.write(put(3))
    _, refused, _ = await asyncio.gather(*writes, return_exceptions=True)
    assert isinstance(refused, StoreError)
    assert await keys(database) == [1, 3]


async def test_failed_extras_never_lose_the_write_that_they_ride_with(database):
    assert await database.write(put(1), extras=[put(2), put(1)]) is False
    assert await database.write(put(3), extras=[put(4)]) is True
    assert await keys(database) == [1, 3, 4]


async def test_only_the_latest_lazy_write_of_a_key_rides_with_the_next_commit(database):
    database.later("key", put(1))
    database.later("key", put(2))
    assert await keys(database) == []
    await database.write(put(3))
    assert await keys(database) == [2, 3]


async def test_a_long_read_is_whole_and_lets_other_work_go_on(database):
    counting = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200000) SELECT count(*) FROM n"
    long = asyncio.create_task(database.read(counting))
    await asyncio.sleep(0)
    assert not long.done()
    assert (await long)[0][0] == 200_000
    await database.write(put(1))
    assert await keys(database) == [1]
