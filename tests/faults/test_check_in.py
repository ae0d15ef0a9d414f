"""A competition with a set time reminds its entrants once and pairs those who came, wherever a kill falls."""

import pytest

from bot.sessions.check_in import OPENS_SECONDS, SHORTEST_SECONDS

HOUR = 3600


async def schedule(night, entrants=3):
    """Sign up for a start in an hour, and return its time."""
    await night.sign_up(entrants, at="13:00", zone="UTC")
    return (await night.session()).competition.starts_at


async def open_check_in(night):
    await night.world.advance_until(lambda: "Check in" in night.channel.board.labels)
    await night.world.advance(1)


async def check_in(night, members):
    for member in members:
        assert "You are checked in" in (await member.press(night.channel.board, "Check in")).private


async def paired(night):
    await night.world.advance_until(lambda: night.boards)
    return sorted((await night.session()).names())


@pytest.mark.parametrize("stage", ["before", "ping unsent", "ping unconfirmed", "pinged", "checked in", "start"])
async def test_a_kill_at_any_stage_leaves_one_ping_and_the_same_field(world, night, stage, monkeypatch):
    start = await schedule(night)
    if stage == "before":
        await world.crash(downtime=60)
    await world.advance(start - OPENS_SECONDS - 1 - world.time)
    assert "Check in" not in night.channel.board.labels
    assert f"<t:{start}:R>" in night.channel.board.text
    if stage.startswith("ping "):
        held = world.hold("send", after=stage == "ping unconfirmed")
        await world.advance_until(lambda: held.waiting)
        await world.kill()
        world.heal()
        await world.start()
        await world.advance(30)
    await open_check_in(night)
    if stage == "pinged":
        await world.crash(downtime=400)
    await check_in(night, night.members[:2])
    if stage == "checked in":
        await world.crash()
    if stage == "start":
        await world.advance(start - world.time)
        await world.crash()
    assert await paired(night) == ["Ada", "Bo"]
    assert start <= world.time < start + 60
    assert night.channel.pings == night.members
    assert len(await night.claims()) == 1


@pytest.mark.parametrize("opened", [False, True])
async def test_downtime_past_the_start_leaves_five_minutes_to_check_in(world, night, opened):
    await schedule(night)
    if opened:
        await open_check_in(night)
    await world.crash(downtime=2 * HOUR)
    await world.advance(SHORTEST_SECONDS - 1)
    await check_in(night, night.members[1:])
    assert await paired(night) == ["Bo", "Cy"]
    assert night.channel.pings == night.members
    assert "Stop" in (await night.host.press(night.channel.board, "Manage")).panel.labels


async def test_joining_checks_in_and_the_absent_can_join_a_swiss_late(world, night):
    await schedule(night)
    await open_check_in(night)
    ada, bo, cy = night.members
    (di,) = world.members("Di")
    assert "Press Join" in (await di.press(night.channel.board, "Check in")).private
    for member in ada, bo, di:
        await member.press(night.channel.board, "Join")
    assert await paired(night) == ["Ada", "Bo", "Di"]
    assert "You are in" in (await cy.press(night.channel.board, "Join")).private


async def test_starting_early_pairs_everyone(night):
    await schedule(night)
    await open_check_in(night)
    await night.start()
    assert await paired(night) == ["Ada", "Bo", "Cy"]


async def test_pings_turned_off_after_sign_up_silence_the_reminder(world, night):
    await schedule(night)
    await world.moderator().slash(night.channel, "settings pings", on=False)
    await open_check_in(night)
    assert "Check-in is open" in night.channel.text
    assert not night.channel.pings
