"""Gaps, silence and bad events on the gateway, and a system clock that jumps."""

import asyncio
import re
from types import SimpleNamespace

import discord
import pytest

from bot.chat.transport.session_starts import delay
from bot.cli.run import discord_errors
from bot.errors import InputError
from bot.timing.scheduler import Scheduler

LATE = "ran out of time"


@pytest.mark.parametrize("event", ["MESSAGE_DELETE", "INTERACTION_CREATE", "CHANNEL_UPDATE", "GUILD_ROLE_UPDATE"])
async def test_an_event_that_lacks_a_field_is_logged_and_dropped(world, game, event):
    world.expect_errors()
    world.gateway.emit(world.home.id, event, {"guild_id": str(world.home.id)})
    await game.open()
    assert game.board
    assert [event in line for line in world.errors] == [True]


async def test_a_server_that_removes_the_bot_during_a_gap_loses_its_games_and_no_other_does(world, game):
    other = game.beside(world.guild().channel("far"))
    await world.restart()
    await game.begin()
    await other.begin()
    async with world.gateway_down():
        world.home.kick_bot()
    assert (game.live, other.live) == (False, True)
    assert world.bot.gateway.has_left(world.home.id)


@pytest.mark.parametrize("error", [0, 3600, -3600])
async def test_a_replayed_click_or_command_is_dropped_whatever_the_system_clock_says(world, game, error):
    world.clock_error, game.guest = error, world.member("Zelda")
    await game.open()
    other = game.beside()
    await world.settle()
    late = [game.guest.press(game.board, "Join"), other.open()]
    world.time += 10
    for answer in late:
        await answer
        answer.excuse()
    assert ([answer.response for answer in late], "Zelda" in game.board.text, other.live) == (
        [None, None],
        False,
        False,
    )
    await game.guest.press(game.board, "Join")
    assert "Zelda" in game.board.text


async def test_nobody_is_timed_out_while_the_gateway_is_silent(world, game, monkeypatch):
    monkeypatch.setattr("bot.chat.transport.gateway.SILENCE_SECONDS", 0.2)
    await game.begin()
    world.gateway.fall_silent()
    ready = asyncio.ensure_future(world.bot.wait_for("shard_ready", timeout=world.patience))
    await world.advance(65)
    await ready
    await world.advance(60)
    assert LATE not in game.channel.text
    await world.advance(30)
    assert LATE in game.channel.text


@pytest.mark.parametrize("jump", [3600, -3600])
async def test_a_turn_keeps_its_length_when_the_system_clock_jumps(world, game, jump):
    await game.begin()
    await world.advance(10)
    world.clock_error = jump
    await world.advance(40)
    await game.host.slash(game.channel, "game show")
    assert LATE not in game.channel.text
    assert 0 < int(re.search(r"<t:(\d+):R>", game.board.text)[1]) - world.system_clock() <= 15
    await world.advance(20)
    assert LATE in game.channel.text


async def test_an_alarm_for_a_date_follows_the_system_clock_and_one_for_a_duration_does_not():
    wall, rung = 1000, []
    scheduler = Scheduler(lambda: wall, lambda: 0)

    async def ring(what):
        rung.append(what)

    scheduler.at("cup", 2000, lambda: ring("cup"))
    scheduler.after("turn", 60, lambda: ring("turn"))
    wall = 5000
    scheduler.fire_due()
    await scheduler.drain(1)
    assert (rung, scheduler.next_at, scheduler.steady()) == (["cup"], 5060, 1000)


@pytest.mark.parametrize(("code", "setting"), [(4004, "TOKEN"), (4010, "JESTER_SHARD_IDS"), (4011, "SHARD_COUNT")])
def test_a_final_close_names_the_setting_to_change(code, setting):
    with pytest.raises(InputError, match=setting), discord_errors():
        raise discord.ConnectionClosed(SimpleNamespace(close_code=code), shard_id=0)


@pytest.mark.parametrize("shards", [1, 2, 16])
def test_a_bot_that_crashes_all_day_never_spends_its_last_connections(shards):
    remaining, left = 1000, 86_400
    assert delay(shards, 1000, remaining, left) == 0
    while (left := left - 1 - delay(shards, 1000, remaining, left)) > 0:
        remaining -= shards
    assert remaining >= 50
