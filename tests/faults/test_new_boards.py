"""A bot that is killed just as it has posted a new board, before it could store which message that is."""

import pytest

from tests.faults.chapters import chapters_in, chapters_of
from tests.faults.test_storage import fill
from tests.faults.test_tokens import next_chapter


async def click_at_the_start(game):
    """Restart the bot, and click the board before any call of the bot's is answered."""
    board, held = game.board, game.world.hold("edit history", times=None)
    await game.world.crash()
    await game.guest.press(board, "Rules")
    held.release()


async def assert_told_once(game):
    await game.step()
    await game.tables.end(game.tables.by_channel[game.channel.id], "stopped")
    await game.world.advance(60)
    assert chapters_in(game.channel) == chapters_of(await game.session())


@pytest.mark.parametrize("game", ["munchkin", "backstab", "gauntlet", "tournament"], indirect=True)
async def test_a_click_on_the_next_chapter_does_not_double_it(world, game):
    await game.begin()
    await world.advance(1)  # Lazy writes are made.
    await next_chapter(game)
    await click_at_the_start(game)
    await assert_told_once(game)


@pytest.mark.parametrize("cause", ["asked for", "deleted"])
async def test_a_click_on_a_board_that_was_posted_again_does_not_double_it(world, game, cause):
    await game.begin()
    await world.advance(1)
    if cause == "deleted":
        game.board.delete()
        await world.settle()
    else:
        await game.host.slash(game.channel, "game show")
    await click_at_the_start(game)
    await assert_told_once(game)


@pytest.mark.parametrize("game", ["duel"], indirect=True)
async def test_a_first_board_that_at_once_loses_its_controls_is_not_doubled(world, game):
    first_response = world.hold("callback", after=True)
    await game.open()
    game.id = game.tables.by_channel[game.channel.id].id
    await game.host.confirm(game.channel, "game stop")
    edit = world.hold("edit edit_reply", after=True, text="title")
    first_response.release()
    await edit.reached()
    await world.kill()
    world.heal()
    await world.start()
    await world.advance(60)
    assert chapters_in(game.channel) == chapters_of(await game.session())


async def test_a_board_is_still_posted_while_the_database_is_full(world, game, monkeypatch):
    await game.begin()
    with monkeypatch.context() as patch:
        fill(world, patch)
        game.board.delete()
        await world.settle()
        assert game.board
    await assert_told_once(game)
