"""/settings, apart from the cup."""

import pytest

from tests.chat.munchkin_table import begin, draw

LINES = '[Munchkin]\nOpening = ["**Hi** @everyone [x](https://a.example)"]\n'


@pytest.fixture
def mod(world):
    return world.member("Mod", moderator=True)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("show", {}),
        ("channels clear", {}),
        ("turn", {"time": "1 day"}),
        ("pace", {"speed": "fast"}),
        ("pings", {"on": False}),
        ("rules", {"default": "Munchkin: Backstab"}),
        ("talk", {"amount": "silent"}),
        ("lines", {"clear": True}),
        ("cup set", {"day": "Monday", "time": "19:00", "zone": "UTC"}),
        ("cup cancel", {}),
        ("card", {"card": "Late Snail", "name": "Gary"}),
    ],
)
async def test_every_setting_needs_manage_server_even_from_one_who_manages_messages(hall, mod, command, options):
    hall.deny("manage_guild", member=mod)
    assert "Manage Server" in (await mod.slash(hall, f"settings {command}", **options)).private


async def test_games_start_only_in_allowed_channels_and_their_threads(world, hall, mod, ada):
    porch = world.channel("porch")
    await mod.slash(porch, "settings channels add", channel=hall)
    assert hall.mention in (await ada.slash(porch, "duel start")).private
    assert hall.mention in (await ada.press((await ada.slash(porch, "play")).panel, "Battle")).private
    assert porch.messages == []
    for place in (hall, hall.thread()):
        await ada.slash(place, "munchkin start")
        assert place.board
    assert "not listed" in (await mod.slash(porch, "settings channels remove", channel=porch)).private
    assert "everywhere" in (await mod.slash(porch, "settings channels remove", channel=hall)).private
    await ada.slash(porch, "munchkin start")
    assert porch.board


async def test_settings_survive_a_restart_and_stay_in_their_server(world, hall, mod):
    await world.together(mod.slash(hall, "settings turn", time="1 day"), mod.slash(hall, "settings pings", on=False))
    await world.crash()
    here = (await mod.slash(hall, "settings show")).private
    there = (await mod.slash(world.guild().channel(), "settings show")).private
    assert ("1 day" in here, "**Pings** · off" in here) == (True, True)
    assert ("1 minute (the default)" in there, "**Pings** · on" in there) == (True, True)


async def test_a_day_long_turn_pings_at_once_and_waits_the_day(world, hall, mod, ada, bo):
    await mod.slash(hall, "settings turn", time="1 day")
    await begin(hall, ada, bo)
    assert len(hall.pings) == 1
    await mod.slash(hall, "settings turn", time="default")
    await world.advance(86_399)
    assert "ran out of time" not in hall.text
    await world.advance(2)
    assert "ran out of time" in hall.text


async def test_with_pings_off_nobody_is_notified(world, hall, mod, ada, bo):
    await mod.slash(hall, "settings pings", on=False)
    await begin(hall, ada, bo)
    await world.crash()
    await world.advance(70)
    assert "ran out of time" in hall.text
    assert hall.pings == []


@pytest.mark.parametrize(("speed", "seconds"), [("slow", 5), ("normal", 2.5), ("fast", 1.25)])
async def test_pace_scales_the_pause_between_steps(world, hall, mod, speed, seconds):
    await mod.slash(hall, "settings pace", speed=speed)
    await mod.slash(hall, "duel start")
    await world.advance_until(lambda: "Turn 1" in hall.text)
    began = world.time
    await world.advance_until(lambda: "Turn 2" in hall.text)
    assert world.time - began == pytest.approx(seconds)


async def test_default_rules_yield_to_what_a_command_asks_for(world, hall, mod):
    for default in ("Munchkin: Backstab", "Battle: Gauntlet", "Duel: Showdown"):
        await mod.slash(hall, "settings rules", default=default)

    async def opened(command, label=None, **options):
        channel, host = world.channel(), world.member("Host")
        answer = await host.slash(channel, command, **options)
        if label:
            await host.press(answer.panel, label)
        return world.bot.house.tables.by_channel[channel.id].session.mode.rules

    assert [await opened("munchkin start"), await opened("battle start")] == ["backstab", "gauntlet"]
    assert [await opened("play", "Munchkin"), await opened("play", "Showdown")] == ["classic", "showdown"]
    assert await opened("munchkin start", rules="classic") == "classic"
    assert await opened("munchkin start", shuffle=False) == "classic"
    assert await opened("battle start", setup="hard") == "classic"


async def test_the_jester_talks_as_much_as_he_is_let_but_always_at_a_tournament(world, mod):
    said = {}
    for amount in ("chatty", "sparing", "silent"):
        hall, (host, guest) = world.guild().channel(), world.members("Ada", "Bo")
        await mod.slash(hall, "settings talk", amount=amount)
        await begin(hall, host, guest, card="Goblin")
        await world.play_out(hall)
        said[amount] = hall.text.count("🃏")
    assert said["chatty"] > said["sparing"] > said["silent"] == 0
    await host.slash(hall, "tournament start", per_bracket=1)
    await host.press(hall.board, "Start")
    await world.advance_until(lambda: "🃏 *" in hall.text)


async def test_a_servers_own_lines_come_first_as_plain_text_and_outlast_a_restart(world, hall, mod, ada, bo):
    assert "1 line" in (await mod.slash(hall, "settings lines", file=("ours.toml", LINES))).private
    await begin(hall, ada, bo)
    await world.crash()
    await draw(hall)
    assert r"🃏 *\*\*Hi\*\* \@everyone \[x\](https\:\/\/a\.example)*" in hall.text
    assert "**Hi** @everyone" in (await ada.slash(hall, "game log")).files[0].text
    assert hall.pings == []


async def test_the_file_that_is_handed_out_holds_the_servers_lines_and_is_taken_back(hall, mod):
    await mod.slash(hall, "settings lines", file=("ours.toml", LINES))
    text = (await mod.slash(hall, "settings lines")).files[0].text
    more = text.replace("stunned = []", 'stunned = ["Ouch, {name}."]')
    assert "2 lines" in (await mod.slash(hall, "settings lines", file=("more.toml", more))).private
    assert (
        "Did you mean opening" in (await mod.slash(hall, "settings lines", file=("bad.toml", "duel.openin=[]"))).private
    )
    assert "2 of your own" in (await mod.slash(hall, "settings show")).private
    assert "none of your own" in (await mod.slash(hall, "settings lines", clear=True)).private


async def test_deleted_channels_are_passed_over_and_with_none_left_games_start_anywhere(world, hall, ada):
    manager, lists, yard = world.member("Manager", moderator=True), world.channel("lists"), world.channel("yard")
    for channel in (lists, yard):
        await manager.slash(hall, "settings channels add", channel=channel)
    lists.delete()
    await world.settle()
    assert f"games to {yard.mention}." in (await ada.slash(hall, "munchkin start")).private
    yard.delete()
    await world.settle()
    await ada.slash(hall, "munchkin start")
    assert hall.board
    assert "2 deleted channels" in (await manager.slash(hall, "settings show")).private
