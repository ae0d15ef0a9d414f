"""The welcome, the set-up panel and the Play panel."""

import pytest

from bot.content.zones import zone_of, zones_in
from cogs.league.setup import REGIONS


def invite(channel):
    """Add the bot afresh to a channel's server, with that as its system channel."""
    guild = channel.guild
    guild.emit("GUILD_CREATE", guild.payload() | {"system_channel_id": str(channel.id)})


async def section(mod, hall, title):
    panel = (await mod.slash(hall, "settings setup")).panel
    await mod.choose(panel, "Choose what to set", title)
    return panel


async def test_a_new_server_is_welcomed_once(world, hall, ada):
    invite(hall)
    await world.settle()
    await world.restart()
    invite(hall)
    await world.advance(60)
    (welcome,) = hall.messages
    assert (await ada.press(welcome, "Play")).panel.button("Backstab")
    assert "Manage Server" in (await ada.press(welcome, "Set up")).private


async def test_there_is_no_welcome_where_the_bot_may_not_post(world, hall):
    hall.deny("send_messages")
    invite(hall)
    await world.advance(60)
    assert not world.calls_to("send")


@pytest.mark.parametrize("applied", [False, True])
async def test_a_kill_during_the_welcome_leaves_exactly_one(world, hall, applied):
    held = world.hold("send", after=applied)
    invite(hall)
    await held.reached()
    await world.crash(downtime=3600)
    await world.advance(60)
    assert len(hall.messages) == 1


async def test_a_manager_sets_everything_without_typing(world, hall, ada):
    mod = world.moderator()
    games = world.channel("games")
    panel = (await mod.slash(hall, "settings setup")).panel
    await mod.choose(panel, "Keep games", games)
    await mod.press(panel, "Next")
    await mod.choose(panel, "Choose your part", "The Americas")
    await mod.choose(panel, "Choose a place", "New York")
    await mod.press(panel, "Next")
    await mod.choose(panel, "Choose where results", games)
    await mod.press(panel, "Next")
    await mod.press(panel, "Post it each day")
    await mod.press(panel, "Next")
    await mod.choose(panel, "Choose the cup's day", "Friday")
    await mod.choose(panel, "Choose when", "19:00")
    await mod.press(panel, "Next")
    assert "may not start" in (await mod.choose(panel, "Choose where to post", hall)).private
    await mod.choose(panel, "Choose where to post", games)
    shown = (await mod.slash(hall, "settings show")).private.replace("\\", "")
    assert f"Fridays at 19:00 (America/New_York), in {games.mention}" in shown
    assert f"news goes to {games.mention}" in shown
    assert "posted each day" in shown
    await world.restart()
    assert (await ada.press(games.messages[-1], "Play")).panel.button("Backstab")


async def test_the_panel_names_missing_permissions_and_checks_each_click(world, hall):
    mod = world.moderator()
    hall.deny("create_public_threads", "read_message_history")
    panel = await section(mod, hall, "League's posts")
    assert f"Create Public Threads in {hall.mention}" in panel.text
    assert "Read Message History" in (await mod.choose(panel, "Choose where results", hall)).private
    hall.deny("manage_guild", member=mod)
    assert "Manage Server" in (await mod.choose(panel, "Choose where results", world.channel("news"))).private


@pytest.mark.parametrize("region", REGIONS)
def test_each_region_fits_two_menus_of_zones_that_can_be_set(region):
    offered = [alike[0] for alike in zones_in(region)]
    assert 0 < len(offered) <= 50
    assert [zone_of(zone) for zone in offered] == offered
