"""Discord's waits are kept on every route, and a refused emoji or a lost picture costs no game."""

import pytest

from tests.faults.test_tokens import shared_calls
from tests.harness.answers import UPDATE


async def test_a_board_is_sent_again_only_when_the_wait_is_over_however_it_is_woken(world, game):
    await game.open()
    limited = world.fail("send", 429, retry_after=280, times=None)
    answer = await game.host.slash(game.channel, "game show")
    assert f"the game goes on <t:{int(world.time + 280)}:R>" in answer.private
    for _ in range(3):
        await world.advance(90)
        await game.guest.slash(game.channel, "game show")
    assert limited.hits == 1
    world.heal()
    await world.advance(11)
    assert game.board


async def test_pings_are_not_sent_during_a_wait(world, game):
    await game.begin()
    limited = world.fail("send", 429, retry_after=3000, times=None, text="'content': '<@")
    await world.advance_until(lambda: limited.hits)
    await game.step()
    await world.advance(59)
    assert limited.hits == 1


@pytest.mark.parametrize("wait", [0.01, 280])
async def test_an_answer_that_met_a_rate_limit_is_sent_once_after_the_wait(world, game, monkeypatch, wait):
    monkeypatch.setattr("bot.chat.transport.reply.WATCHDOG_SECONDS", 0)
    limited = world.fail("followup", 429, retry_after=wait, text="opened a table")
    slow = world.hold("create_thread")
    answer = await game.open(thread=True).acknowledged()
    slow.release()
    await limited.reached()
    await world.advance(wait - 0.01)
    assert wait < 1 or not answer.public
    await world.advance(1)
    assert answer.public.count("opened a table") == 1


async def test_an_edit_that_empties_a_tokens_bucket_is_kept_and_the_show_moves_to_the_channel(world, game):
    await game.host.slash(game.channel, "duel start")
    emptied = world.fail("edit_reply", 200, retry_after=40)
    await world.advance_until(lambda: emptied.hits)
    assert shared_calls(game) == []
    await world.advance(10)
    assert len(world.calls_to("edit_reply")) == 1
    assert shared_calls(game)


@pytest.mark.parametrize("thread", [False, True])
async def test_a_refused_emoji_is_left_off_its_control_and_not_sent_again(world, game, monkeypatch, thread):
    monkeypatch.setattr("bot.chat.transport.refused_emoji._refused", set())
    other = game.beside()
    await other.open(game.guest)
    first, *rest = [one["emoji"]["name"] for one in other.board.controls if "emoji" in one]
    world.unknown_emoji.add(first)
    await game.open(thread=thread)
    *_, board = [channel.board for channel in world.channels.values() if channel.board and channel is not other.channel]
    await world.member("Zelda").press(board, "Join")
    assert "Zelda" in board.text
    assert [one["emoji"]["name"] for one in board.controls if "emoji" in one] == rest
    assert [call.code for call in world.calls if call.code] == [50035]


async def test_a_picture_that_a_click_shows_to_be_gone_is_uploaded_again(world):
    hall, ada = world.channel(), world.member("Ada")
    await ada.slash(hall, "battle start")
    await ada.press(hall.board, "Start")
    await world.advance_until(lambda: hall.board.mentions and hall.board.files)
    board = hall.board
    board.files = []
    answer = await ada.click(board, next(one["custom_id"] for one in board.controls if ":move:" in one["custom_id"]))
    assert answer.response == UPDATE
    assert board.files
