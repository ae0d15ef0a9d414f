"""/settings league, and posts in the league's channel."""

import pytest

from bot.render.cards import Card, Drawing, Picture
from cogs.league.news import News
from tests.chat.stored import query


@pytest.fixture
async def news(world, hall, mod):
    channel = world.channel("news")
    await mod.slash(hall, "settings league", channel=channel)
    return channel


def announce(world, card=None, topic="notice", **options):
    service, guild_id = world.bot.house.service(News), world.home.id
    service.run(guild_id, topic, lambda: service.post(guild_id, topic, card or Card("Hear ye", "A notice."), **options))


async def test_each_setting_is_kept_until_it_is_changed_or_cleared(world, hall, mod, news):
    await mod.slash(hall, "settings league", zone="tokyo")
    await world.restart()
    shown = (await mod.slash(hall, "settings league")).private
    assert news.mention in shown
    assert "Tokyo" in shown
    shown = (await mod.slash(hall, "settings league", clear="channel")).private
    assert "I post nothing" in shown
    assert "Tokyo" in shown
    assert "midnight (UTC)" in (await mod.slash(hall, "settings league", clear="everything")).private


async def test_bad_settings_are_refused_with_their_cause_and_store_nothing(world, hall, mod, ada):
    mute, forgetful = world.channel("mute"), world.channel("forgetful")
    mute.deny("send_messages")
    forgetful.deny("read_message_history")
    await world.settle()
    assert "Manage Server" in (await ada.slash(hall, "settings league", channel=hall)).private
    for options, cause in [
        ({"channel": mute}, "I need Send Messages"),
        ({"channel": forgetful}, "I need Read Message History"),
        ({"channel": hall, "zone": "Narnia"}, "does not name a time zone"),
        ({"daily": True}, "Give a channel too"),
        ({"zone": "Paris", "clear": "zone"}, "not both"),
    ]:
        assert cause in (await mod.slash(hall, "settings league", **options)).private
    assert query(world, "SELECT * FROM leagues") == []


async def test_the_settings_warn_of_a_channel_that_has_gone(world, hall, mod, news):
    news.delete()
    await world.settle()
    assert "That channel has been deleted" in (await mod.slash(hall, "settings show")).private


async def test_a_topic_is_posted_once_and_can_be_edited_after_a_restart(world, news):
    announce(world)
    announce(world)
    await world.restart(downtime=3600)
    announce(world, Card("Hear ye", "Second thoughts."), edit=True)
    await world.settle()
    assert ["Second thoughts." in one.text for one in news.messages] == [True]
    news.messages[0].delete()
    announce(world, edit=True)
    await world.advance(60)
    assert news.messages == []


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_kill_during_the_send_leaves_one_post_long_after_the_nonce_lapsed(world, news, ada, arrived):
    announce(world, topic="an earlier one that reads alike")
    await world.settle()
    fault = world.hold("send", after=True) if arrived else world.fail("send", 503, times=None)
    announce(world)
    await fault.reached()
    await world.crash(downtime=3600)
    world.heal()
    for _ in range(120):
        ada.say(news)
    announce(world)
    await world.settle()
    assert news.text.count("Hear ye") == 2


async def test_a_post_waits_for_a_permission_and_does_without_a_picture(world, news):
    news.deny("send_messages", "attach_files")
    await world.settle()
    seal = Picture("seal.png", "A seal.", Drawing("builtins", "bytes", (b"wax",)))
    announce(world, Card("Hear ye", "A notice.", pictures=[seal]))
    await world.advance(3600)
    assert world.calls_to("send") == []
    news.allow("send_messages")
    await world.advance(600)
    assert [one.files for one in news.messages] == [[]]


async def test_nothing_is_posted_in_a_server_that_has_not_asked(world, hall):
    announce(world)
    await world.advance(60)
    assert world.calls_to("send history") == []
