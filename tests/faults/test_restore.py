"""Boards after a backup is restored, and boards that their game has left behind."""

import sqlite3
from contextlib import closing

import pytest


def copy(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
    return str(target)


@pytest.fixture
def back_up(world, tmp_path):
    if "://" in world.settings.database:
        pytest.skip("The backup is a copy of a SQLite file.")
    return lambda: copy(world.settings.database, tmp_path / "backup.db")


@pytest.mark.parametrize("settled", [0, 2])
async def test_a_restored_game_has_one_working_board_at_the_bottom(world, game, back_up, settled):
    await game.begin()
    await world.advance(settled)
    backup, state = back_up(), await game.state()
    for _ in range(3):
        await game.step()
    await game.host.slash(game.channel, "game show")
    await world.restart(database=backup)
    await world.advance(2)
    assert await game.state() == state
    assert game.board is game.channel.messages[-1]
    await game.assert_current()


async def test_a_game_that_ended_after_the_backup_goes_on_below_later_games(world, game, back_up):
    await game.begin()
    await world.advance(2)
    backup = back_up()
    await game.host.confirm(game.channel, "game stop")
    await game.open(game.guest)
    await world.restart(database=backup)
    await world.advance(2)
    assert game.board is game.channel.messages[-1]
    await game.assert_current()


async def test_a_click_on_the_board_of_an_unknown_game_removes_its_controls(world, game, back_up):
    backup = back_up()
    await game.open()
    lobby = game.board
    await world.restart(database=backup)
    assert "over" in (await game.guest.press(lobby, "Join")).private
    assert lobby.controls == []


async def test_without_history_a_click_on_a_second_board_removes_its_controls(world, game, back_up):
    await game.begin()
    await world.advance(2)
    backup = back_up()
    await game.host.slash(game.channel, "game show")
    newer = game.board
    game.channel.deny("read_message_history")
    await world.restart(downtime=600, database=backup)
    await game.guest.press(newer, "Rules")
    await world.advance(2)
    assert newer.controls == []
    assert game.board is game.channel.messages[-1]


async def test_an_ordinary_start_costs_no_calls_though_members_have_talked(world, game):
    await game.begin()
    await world.advance(2)
    game.guest.say(game.channel)
    await world.stop()
    before = len(world.calls)
    await world.start()
    await world.advance(5)
    assert [call for call in world.calls[before:] if "/channels/" in call.path] == []


async def test_a_click_that_raced_with_the_end_leaves_the_finale_its_buttons(game):
    await game.begin()
    board = game.board.snapshot()
    await game.world.bot.house.tables.end(game.tables.by_channel[game.channel.id], "stopped")
    await game.world.settle()
    assert "over" in (await game.click(board)).private
    assert game.channel.finale
