"""Calls that hang, wait for minutes or must queue, and answers that are slow."""

import asyncio
from collections import Counter

import pytest

from bot.chat.transport.rate_limit import Rank, RateLimiter
from tests.harness.answers import THINK


@pytest.fixture
async def impatient(world, monkeypatch):
    monkeypatch.setattr("bot.chat.transport.deadlines.CALL_SECONDS", 0.4)
    monkeypatch.setattr("bot.chat.transport.deadlines.DOWNLOAD_SECONDS", 0.1)
    await world.restart()


async def test_a_board_whose_edit_must_wait_for_minutes_is_posted_anew(world, game):
    await game.begin()
    old = game.board
    world.fail("edit edit_reply", 429, retry_after=300, times=2)
    await game.lapse()
    assert old.deleted
    await game.assert_current()


async def test_a_game_whose_thread_must_wait_for_minutes_opens_in_the_channel(world, game):
    world.fail("create_thread", 429, retry_after=300)
    await game.open(thread=True)
    assert game.board


async def assert_board_moves_once(world, game, hung):
    old = game.board
    await game.host.slash(game.channel, "game show")
    await hung.reached()
    await world.until(lambda: world.bot.scheduler.next_at < world.time + 1)
    await world.advance(1)
    assert old.deleted
    assert len([one for one in game.channel.messages if one.controls]) == 1


@pytest.mark.usefixtures("impatient")
async def test_a_send_that_hangs_is_given_up_and_its_board_is_posted_once(world, game):
    await game.open()
    await assert_board_moves_once(world, game, world.hold("send", after=True))


@pytest.mark.usefixtures("impatient")
async def test_a_follow_up_that_hangs_is_given_up_and_its_board_is_posted_once(world, game):
    await game.begin()
    first = game.board
    await world.play_out(game.channel, game.rng, until=lambda: game.board not in (first, None))
    await game.step()
    await assert_board_moves_once(world, game, world.hold("followup", after=True, text="custom_id"))
    await game.assert_current()


@pytest.mark.usefixtures("impatient")
async def test_a_board_does_not_wait_minutes_for_a_clicks_response(world, game):
    await game.open()
    world.fail("callback", 429, retry_after=30_000)
    await world.member("Zelda").press(game.board, "Join")
    assert "Zelda" in game.board.text


@pytest.mark.usefixtures("impatient")
async def test_a_download_that_hangs_is_refused(world, game):
    world.hold("download")
    answer = await game.open(deck=("deck.txt", b"Goblin"))
    await world.until(lambda: "could not download" in answer.private)
    assert not game.live


async def test_a_file_is_uploaded_after_a_deferral(world):
    hall, ada = world.channel(), world.member("Ada")
    answer = await ada.slash(hall, "privacy export")
    assert (answer.response, len(answer.files), answer.public) == (THINK, 1, "")


async def test_a_public_answer_stays_public_however_slow(world, game, monkeypatch):
    monkeypatch.setattr("bot.chat.transport.reply.WATCHDOG_SECONDS", 0)
    slow = world.hold("create_thread")
    answer = game.open(thread=True)
    await answer.acknowledged()
    await slow.reached()
    slow.release()
    await answer
    (tip,) = [message for message in answer.messages if message.private]
    assert (answer.response, tip.text[0]) == (THINK, "💡")
    assert "opened a table" in answer.public


async def first_served(calls, count):
    limiter, served = RateLimiter(count), []

    async def call(rank, server):
        await limiter.wait(rank, server)
        served.append((rank, server))

    limiter._window = 0.05
    await asyncio.gather(*(call(*one) for one in [(Rank.SHOW, 0)] * count + calls))
    return served[count : 2 * count]


async def test_a_busy_server_takes_turns_with_the_others_even_with_more_urgent_calls():
    served = await first_served([(Rank.ATTENDED_PROMPT, 1)] * 100 + [(Rank.SHOW, 2)] * 30, 48)
    assert Counter(server for _, server in served)[2] >= 18


async def test_every_rank_is_served_however_many_urgent_calls_wait():
    served = await first_served([(rank, server) for rank in Rank for server in range(40)], 48)
    assert Counter(rank for rank, _ in served) == dict(zip(Rank, (36, 4, 4, 4), strict=True))


@pytest.mark.registration
async def test_commands_are_listed_in_one_scope_whichever_was_used_before(world):
    other = world.guild()
    for guild_id in (world.home.id, other.id, None, world.home.id):
        await world.restart(guild_id=guild_id)
        assert [scope or None for scope, commands in world.commands.items() if commands] == [guild_id]
