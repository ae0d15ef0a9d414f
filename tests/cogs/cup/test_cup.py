"""The weekly cup. The world begins at noon UTC on a Tuesday in January."""

import pytest

from bot.games.tournament import entry
from tests.cogs.rushing import rush

HOUR, DAY, WEEK = 3600, 86_400, 604_800


@pytest.fixture
def mod(world):
    return world.member("Mod", moderator=True)


@pytest.fixture
def arrange(hall, mod):
    usual = {"day": "Tuesday", "time": "3 pm", "zone": "paris", "signup": 60}
    return lambda **options: mod.slash(hall, "settings cup set", **usual | options)


def cups(channel):
    return channel.text.count("The weekly cup\n") + channel.text.count("Nobody signed up")


async def test_a_cup_opens_calls_its_role_once_and_starts_on_the_hour(world, hall, ada, bo, arrange):
    role, start = world.home.role("Jousters"), world.time + 2 * HOUR
    assert f"<t:{start:.0f}:F>" in (await arrange(role=role)).private
    await world.advance(HOUR - 1)
    assert hall.messages == []
    await world.advance(2)
    for member in (ada, bo):
        await world.advance(20 * 60)
        await member.press(hall.board, "Join")
        await world.crash(downtime=60)
    assert "only a moderator" in (await ada.press(hall.board, "Start early")).private
    assert "starts by itself" in (await ada.press(hall.board, "Join")).private
    assert "The weekly cup has this channel" in (await ada.slash(hall, "munchkin start")).private
    assert f"<t:{start:.0f}:R>" in hall.board.text
    await world.advance_until(lambda: "Join" not in hall.board.labels)
    assert world.time == start
    assert len(hall.pings) == 1
    assert role.mention not in hall.text
    await rush(world, hall)
    assert all(part in hall.finale.text for part in ("Ada", "The weekly cup · The champion", "a friendly"))


async def test_a_cup_that_nobody_joins_closes_and_comes_again_a_week_on(world, hall, arrange):
    await arrange()
    await world.advance(WEEK)
    assert (cups(hall), hall.board) == (1, None)
    await world.advance(HOUR + 1)
    assert "Join" in hall.board.labels


async def test_neither_a_crash_nor_setting_it_again_holds_a_cup_twice(world, hall, mod, arrange):
    await arrange()
    await world.advance(HOUR + 1)
    await world.crash()
    await arrange()
    await mod.confirm(hall, "game stop")
    await world.crash()
    await world.advance(6 * DAY)
    assert len(hall.messages) == 1


@pytest.mark.parametrize(("downtime", "at_once"), [(3 * HOUR, True), (3 * WEEK + DAY, True), (WEEK - HOUR, False)])
async def test_cups_missed_in_downtime_make_one_late_cup_unless_the_next_is_near(
    world, hall, arrange, downtime, at_once
):
    await arrange()
    await world.crash(downtime=downtime)
    await world.advance(10)
    assert bool(hall.board) == at_once
    await world.advance(DAY)
    assert cups(hall) == 1


async def test_a_cup_waits_for_a_busy_channel_and_still_gives_time_to_sign_up(world, hall, mod, ada, arrange):
    await mod.slash(hall, "settings turn", time="1 day")
    await ada.slash(hall, "munchkin start")
    await arrange(time="13:02", signup=1)
    await world.advance(150)
    assert "Munchkin" in hall.board.text
    await ada.confirm(hall, "game stop")
    await world.advance(55)
    assert "The weekly cup" in hall.board.text


async def test_a_cup_set_at_short_notice_starts_at_its_time(world, hall, arrange):
    await arrange(time="13:05")
    await world.advance(0)
    assert f"<t:{world.time + 300:.0f}:R>" in hall.board.text


async def test_cancelling_closes_the_sign_up_and_holds_no_more(world, hall, mod, arrange):
    await arrange()
    await world.advance(HOUR + 1)
    assert "cancelled" in (await mod.slash(hall, "settings cup cancel")).private
    await world.restart()
    await world.advance(2 * WEEK)
    assert (len(hall.messages), hall.board) == (1, None)
    assert "no weekly cup" in (await mod.slash(hall, "settings cup cancel")).private


async def test_a_cup_whose_channel_is_deleted_is_not_held_and_the_settings_say_so(world, hall, mod, arrange):
    lists = world.channel("lists")
    assert lists.mention in (await arrange(channel=lists)).private
    lists.delete()
    await world.advance(HOUR + 1)
    assert world.bot.house.tables.by_id == {}
    assert "has been deleted" in (await mod.slash(hall, "settings show")).private


async def test_a_cup_that_could_not_be_held_is_refused_with_the_cause(world, hall, mod, arrange):
    closed = world.channel("closed")
    closed.deny("embed_links")
    assert "Embed Links" in (await arrange(channel=closed)).private
    assert "time of day" in (await arrange(time="25:00")).private
    assert "time zone" in (await arrange(zone="Mordor")).private
    assert "everyone" in (await arrange(role=world.home.roles[world.home.id])).private
    await mod.slash(hall, "settings channels add", channel=closed)
    assert "may not start" in (await arrange()).private
    assert "None. Arrange" in (await mod.slash(hall, "settings show")).private


async def test_zones_are_suggested_by_city(hall, mod):
    answer = await mod.autocomplete(hall, "settings cup set", zone="new yo")
    assert [choice["value"] for choice in answer.choices] == ["America/New_York"]


@pytest.mark.parametrize(("time", "shift"), [("16:00", HOUR), ("14:30", -HOUR / 2)])
@pytest.mark.parametrize("crash", [False, True])
async def test_a_cup_moved_during_sign_up_keeps_its_entrants_and_is_held_once(
    world, hall, ada, arrange, time, shift, crash
):
    role, start = world.home.role("Jousters"), world.time + 2 * HOUR + shift
    await arrange(role=role)
    await world.advance(HOUR + 1)
    await ada.press(hall.board, "Join")
    card = (await arrange(time=time, role=role)).private
    assert f"**Signing up now** in {hall.mention}, to start <t:{start:.0f}:R>" in card
    if crash:
        await world.crash()
    await world.advance(5)
    assert f"<t:{start:.0f}:R>" in hall.board.text
    await world.advance_until(lambda: "Join" not in hall.board.labels, DAY)
    assert world.time == start
    await rush(world, hall)
    assert "Ada" in hall.finale.text
    await world.advance(DAY)
    assert hall.messages[-1] is hall.finale
    assert len(hall.pings) == 1
    await world.advance(6 * DAY - HOUR)
    assert "Join" in hall.board.labels


async def test_a_cup_moved_to_another_hour_and_channel_leaves_no_lobby_behind(world, hall, arrange):
    lists = world.channel("lists")
    await arrange()
    await world.advance(HOUR + 1)
    await arrange(time="16:00", channel=lists)
    await world.advance(HOUR)
    assert "called off" in hall.text
    assert "Join" in lists.board.labels


async def test_cancelling_closes_a_sign_up_in_the_cups_former_channel(world, hall, mod, arrange):
    await arrange()
    await world.advance(HOUR + 1)
    await arrange(channel=world.channel("lists"))
    await mod.slash(hall, "settings cup cancel")
    assert hall.board is None


async def test_a_cup_starts_early_only_with_an_entrant_and_offers_no_second_table(
    world, hall, six, arrange, monkeypatch
):
    monkeypatch.setattr(entry, "LARGEST_IN_CHAT", 1)
    await arrange()
    await world.advance(HOUR + 1)
    assert "Start early" not in hall.board.labels
    for member in six[:5]:
        answer = await member.press(hall.board, "Join")
    assert "cup is full" in answer.private
    assert "Start early" in hall.board.labels
