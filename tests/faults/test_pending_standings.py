"""A game that ends while its standings cannot be stored."""

import pytest

from bot.errors import StoreError
from bot.store import pending, retention
from bot.store.database import is_url
from bot.store.engines import postgres
from bot.store.engines.shards import EVERY_SHARD
from tests.chat.stored import query
from tests.cogs.league.test_league import beat, ratings


@pytest.fixture
async def players(world):
    """Two members, whose duel ended while a table of the league was out of reach."""
    ada, bo = world.members("Ada", "Bo")
    world.expect_errors()
    query(world, "ALTER TABLE league_results RENAME TO elsewhere")
    await beat(world, world.channel(), ada, bo)
    await world.advance(20)
    assert ratings(world) == {}
    return ada, bo


def mend(world):
    query(world, "ALTER TABLE elsewhere RENAME TO league_results")


@pytest.mark.parametrize("restart", [False, True])
async def test_they_are_applied_later_and_once(world, players, restart):
    mend(world)
    if restart:
        await world.crash()
    await world.advance(700)
    assert ratings(world) == {"Ada": 1053, "Bo": 947}
    assert query(world, "SELECT * FROM owed") == []


async def test_a_hook_that_cannot_read_is_owed_too(world, monkeypatch):
    async def fail(*_):
        raise StoreError("The database cannot be read: lock timeout.")

    with monkeypatch.context() as patch:
        patch.setattr("cogs.league.store.results.members", fail)
        await beat(world, world.channel(), *world.members("Ada", "Bo"))
    assert ratings(world) == {}
    await world.advance(60)
    assert ratings(world) == {"Ada": 1053, "Bo": 947}


async def test_a_locked_league_table_holds_up_only_the_standings(world):
    if not is_url(location := world.bot.database.location):
        pytest.skip("only PostgreSQL locks one table")
    world.expect_errors()
    hall, other = world.channel(), await postgres.connect(location)
    await other.execute("BEGIN; LOCK league_ratings IN EXCLUSIVE MODE")
    await beat(world, hall, *world.members("Ada", "Bo"))
    assert "Rematch" in hall.messages[-1].labels
    assert ratings(world) == {}
    await other.close()
    await world.advance(60)
    assert ratings(world) == {"Ada": 1053, "Bo": 947}


async def test_a_debt_cannot_be_cleared_twice_and_keeps_its_log_until_then(world, players):
    database = world.bot.database
    (debt,) = await pending.load(database)
    assert not await retention.next_of_logs(database, EVERY_SHARD, 2**62)
    assert [await database.write(extras=pending.clear(debt)) for _ in range(2)] == [True, False]
    assert await retention.next_of_logs(database, EVERY_SHARD, 2**62)


async def test_a_member_erased_meanwhile_is_not_credited(world, players):
    mend(world)
    await world.bot.house.erasure.erase(players[1].id)
    await world.advance(700)
    assert query(world, "SELECT user_id FROM league_players") == [(players[0].id,)]
