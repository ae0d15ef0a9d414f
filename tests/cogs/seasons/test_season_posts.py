"""The post that ends a season comes once, on time. The world begins at noon UTC on 3 January 2040."""

import pytest

from tests.cogs.league.quick import quick_games  # noqa: F401
from tests.cogs.league.test_league import beat
from tests.cogs.seasons.test_seasons import down_until, games_by_period, moment


@pytest.fixture
def settle_on(world, hall):
    mod = world.moderator()
    return lambda **options: mod.slash(hall, "settings league", **options)


@pytest.fixture
async def news(world, hall, ada, bo, settle_on):
    """Give the league's channel in a New York server, where Ada has won January's only game."""
    channel = world.channel("news")
    await settle_on(channel=channel, zone="New York")
    await beat(world, hall, ada, bo)
    return channel


def seasons(channel):
    return [one.embeds[0]["title"].split(": ")[1] for one in channel.messages]


async def test_a_season_is_posted_at_the_servers_midnight_once_and_an_empty_one_is_not(world, hall, ada, bo, news):
    await world.advance(moment("2040-01-31T22:00-05:00") - world.time)
    await beat(world, hall, ada, bo)
    await world.advance(moment("2040-01-31T23:59:59-05:00") - world.time)
    assert seasons(news) == []
    await world.advance(10)
    assert "Ada · **2 pts**" in news.text
    await down_until(world, "2040-02-01T09:00Z")
    await world.advance(70 * 86_400)
    assert seasons(news) == ["January 2040"]


async def test_a_months_end_and_a_change_of_the_clocks_pass_with_the_bot_down(world, hall, ada, bo, news):
    await down_until(world, "2040-03-31T23:00-04:00")
    assert seasons(news) == ["January 2040"]
    await beat(world, hall, bo, ada)
    await down_until(world, "2040-04-01T00:10-04:00")  # By winter time, it would still be March.
    assert seasons(news) == ["January 2040", "March 2040"]
    assert games_by_period(world) == {"all": 2, "2040-01": 1, "2040-03": 1}


async def test_a_kill_as_the_post_arrives_does_not_double_it(world, news):
    held = world.hold("send", after=True, channel=news)
    await world.advance(moment("2040-02-01T00:00:05-05:00") - world.time)
    await held.reached()
    await down_until(world, "2040-02-03T00:00Z")
    assert seasons(news) == ["January 2040"]


async def test_seasons_wait_in_order_for_a_channel_that_works(world, hall, ada, bo, news, settle_on):
    news.delete()
    await down_until(world, "2040-02-10T00:00Z")
    await beat(world, hall, bo, ada)
    await down_until(world, "2040-03-10T00:00Z")
    await settle_on(channel=(other := world.channel("other")))
    assert seasons(other) == ["January 2040", "February 2040"]


async def test_a_season_that_ended_before_the_server_asked_is_not_posted(world, news, settle_on):
    await settle_on(clear="channel")
    await down_until(world, "2040-02-10T00:00Z")
    await settle_on(channel=news)
    await world.advance(60)
    assert seasons(news) == []


async def test_a_move_east_ends_the_season_and_a_move_back_does_not_end_it_again(world, hall, ada, bo, news, settle_on):
    await world.advance(moment("2040-01-31T20:00Z") - world.time)
    await settle_on(zone="Tokyo")
    await world.advance(10)
    assert seasons(news) == ["January 2040"]
    await settle_on(zone="New York")
    await beat(world, hall, bo, ada)
    await world.advance(86_400)
    assert seasons(news) == ["January 2040"]
    assert games_by_period(world) == {"all": 2, "2040-01": 1, "2040-02": 1}


async def test_a_post_that_automod_refuses_goes_without_names(world, news):
    world.fail("send", 400, code=200000, text="Ada", times=None)
    await down_until(world, "2040-02-02T00:00Z")
    assert seasons(news) == ["January 2040"]
    assert "AutoMod" in news.text
