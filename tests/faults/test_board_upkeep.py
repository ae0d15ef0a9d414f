"""Boards, pings and follows where permissions are short, embeds are removed or members are impatient."""

import pytest

from bot.chat.delivery.table_loop import REPOST_SECONDS


async def test_removed_embeds_come_back_with_the_next_edit(game):
    await game.open()
    game.board.remove_embeds()
    assert "Ada" not in game.board.text
    await game.guest.press(game.board, "Join")
    assert "Ada" in game.board.text


async def test_repeated_requests_to_show_the_board_share_one_move(world, game):
    await game.open()
    await game.host.slash(game.channel, "game show")
    board = game.board
    for member in (game.host, game.guest, game.host):
        member.say(game.channel)
        assert (await member.slash(game.channel, "game show")).private
    assert game.board is board
    await world.advance(REPOST_SECONDS)
    assert game.board is game.channel.messages[-1]


async def test_without_history_an_unconfirmed_ping_is_still_removed(world, game):
    game.channel.deny("read_message_history")
    await game.begin()
    world.fail("send", 503, after=True, text="Your move!")
    await world.advance_until(lambda: game.channel.pings)
    await game.step()
    assert "⏰" not in game.channel.text


async def test_a_follow_into_a_voice_chat_needs_connect(world, game):
    lounge = game.channel.guild.voice()
    lounge.deny("connect")
    assert "Connect" in (await game.host.slash(lounge, "game follow", channel=game.channel)).private


@pytest.mark.parametrize("hidden", ["source", "target"])
async def test_a_follow_pauses_while_a_channel_is_obfuscated(world, game, hidden):
    stands = world.channel("stands")
    await game.guest.slash(stands, "game follow", channel=game.channel)
    await game.begin()
    channel = game.channel if hidden == "source" else stands
    channel.obfuscate()
    await world.settle()
    told = stands.text
    await game.step()
    await world.advance(10)
    assert stands.text == told
    channel.allow("view_channel")
    await world.advance(10)
    assert stands.text != told
    assert "no longer follows" not in stands.text
