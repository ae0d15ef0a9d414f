"""What moderators do to boards, channels, threads and permissions."""

import pytest

from tests.faults.tables import every_game


@every_game
async def test_a_deleted_board_returns_with_nothing_rerolled_even_if_deleted_unseen(world, game):
    await game.begin()
    before, labels = await game.state(), game.board.labels
    game.board.delete()
    await world.settle()
    assert game.board.labels == labels
    await world.stop()
    game.board.delete()
    await world.start()
    await game.guest.slash(game.channel, "game show")
    assert game.board.labels == labels
    assert await game.state() == before


@every_game
async def test_a_deleted_channel_and_removal_from_a_server_end_their_games(world, game):
    other = await game.beside(world.guild().channel()).begin()
    await game.begin()
    game.channel.delete()
    await world.settle()
    assert (await game.session()).status == "lost"
    assert other.live
    other.channel.guild.kick_bot()
    await world.settle()
    assert (await other.session()).status == "lost"


@pytest.mark.settings(turn_seconds=86_400)
@pytest.mark.parametrize("what", ["channel", "server"])
async def test_a_game_whose_place_went_while_the_bot_was_down_ends_at_start_up(world, game, what):
    await game.begin()
    await world.stop()
    (game.channel.delete if what == "channel" else world.home.kick_bot)()
    await world.start()
    await world.advance(1)
    assert (await game.session()).status == "lost"


@every_game
async def test_a_missing_permission_is_named_and_a_withdrawn_one_pauses_without_a_storm(world, game):
    game.channel.deny("embed_links")
    assert "Embed Links" in (await game.open()).private
    assert not game.live
    game.channel.allow("embed_links")
    await game.begin()
    game.channel.deny("view_channel")
    await world.advance(61)
    world.calls.clear()
    await game.assert_waits(3600)
    assert len(world.calls) < 10
    assert "View Channel" in (await game.host.slash(game.channel, "game show")).private
    game.channel.allow("view_channel")
    await world.advance(1)
    await game.assert_current()


@every_game
async def test_a_game_plays_on_in_an_archived_thread_and_pauses_in_a_locked_one(world, game):
    game.channel = game.channel.thread()
    await game.begin()
    game.channel.archive()
    await game.lapse()
    await world.advance(5)
    assert not game.channel.archived
    game.channel.lock()
    await world.advance(61)
    await game.assert_waits(3600)
    assert "locked" in (await game.host.slash(game.channel, "game show")).private
    game.channel.reopen()
    await world.advance(1)
    await game.assert_current()


@every_game
async def test_a_game_plays_in_a_forum_post_and_in_a_voice_channels_chat(world, game):
    for channel in (world.home.forum_post(), world.home.voice()):
        channel.deny("attach_files")
        await (await game.beside(channel).begin()).assert_current()
