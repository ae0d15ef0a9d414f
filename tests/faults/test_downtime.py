"""A bot that is killed or cut off, and players who are away."""

import pytest

from tests.faults.tables import every_game, games_with


@every_game
async def test_a_kill_and_hours_of_downtime_keep_the_state_and_give_a_fresh_clock(world, game):
    await game.begin()
    await game.step()
    before = await game.state()
    await world.crash(downtime=9 * 3600)
    assert await game.state() == before
    if game.board.mentions:
        await game.assert_whole_clock()
    await game.lapse()
    await game.assert_current()


@every_game
async def test_clocks_wait_while_the_gateway_is_down_or_the_server_is_unavailable(world, game):
    await game.begin()
    async with world.gateway_down():
        await game.assert_waits(3600)
    world.home.begin_outage()
    await game.assert_waits(3600)
    world.home.end_outage()
    await game.assert_waits(59 if game.start.turns else 0)
    await game.lapse()


async def test_an_outage_neither_spends_nor_winds_back_a_clock_nor_stops_another_servers(world, game):
    await game.begin()
    other = await game.beside(world.guild().channel()).begin()
    await world.advance(40)
    world.home.begin_outage()
    await world.settle()
    await other.lapse()
    world.home.end_outage()
    before = await game.state()
    await game.assert_waits(10)
    await world.advance(11)
    assert await game.state() != before


@games_with("lobby")
async def test_an_idle_lobby_expires(world, game):
    await game.open()
    await world.advance(901)
    assert "closed" in game.channel.text
    assert not game.live


@games_with("turns")
async def test_a_game_that_everyone_has_left_idle_ends(world, game):
    await game.begin()
    await world.advance_until(lambda: game.channel.finale)
    await game.assert_free()


@pytest.mark.parametrize("game", ["munchkin", "battle"], indirect=True)
async def test_an_idle_player_is_moved_for_and_then_replaced_until_they_reclaim_the_seat(world, game):
    await game.begin()
    await world.advance_until(lambda: "Reclaim seat" in game.board.labels)
    assert "ran out of time" in game.channel.text
    for member in (game.host, game.guest):
        if "Reclaim seat" in game.board.labels:
            await member.press(game.board, "Reclaim")
    assert not any(one.away for one in (await game.session()).attendance.presence.values())


@pytest.mark.settings(beat_seconds=60)
@pytest.mark.parametrize("game", ["tournament"], indirect=True)
async def test_a_show_keeps_updating_after_its_tokens_expire(world, game):
    await game.begin()
    began = world.time
    await world.advance_until(lambda: game.channel.finale, seconds=7200)
    assert world.time - began > 20 * 60
    assert [call for call in world.calls if call.status >= 400] == []


@pytest.mark.settings(turn_seconds=86_400)
@games_with("turns")
async def test_an_hour_old_board_is_replaced_and_not_edited(world, game):
    await game.begin()
    old = game.board
    await world.advance(3700)
    await game.step()
    assert old.deleted or not old.controls
    await game.assert_current()
