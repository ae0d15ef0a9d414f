"""Boards that are written with interactions' tokens, and what happens when those fail or may not be used."""

import logging
import re
from pathlib import Path

import aiohttp
import pytest

from bot.chat.delivery.board_tokens import MOST_IN_A_ROW
from bot.chat.delivery.unconfirmed import LATEST_SECONDS
from bot.chat.transport.interaction_token import TOKEN_SECONDS

CHAPTER = r"(?i)round (\d+)"
"""Tells a Munchkin board from a private answer, which takes the same route."""


def shared_calls(game):
    return [call for call in game.world.calls_to(channel=game.channel) if call.path.startswith("/channels/")]


def chapters(game):
    return [message for message in game.channel.messages if message.embeds]


def assert_each_round_once(game):
    rounds = [int(re.search(CHAPTER, one.text)[1]) for one in chapters(game)]
    assert rounds == list(range(1, len(rounds) + 1))


async def next_chapter(game):
    board = game.board
    await game.world.play_out(game.channel, game.rng, until=lambda: game.board not in (board, None))


def deliver_late(world, call):
    """Carry out a call with a token that the bot was told had failed."""
    _, _, _, token, *message = call.path.split("/")
    answer = world.answers[token]
    return answer.edit(answer.find(message[-1]), call.body, {}) if message else answer.follow_up(call.body, {})


def failed_call(world):
    return next(call for call in world.calls if call.status == 504)


async def play_into(game, fault):
    await game.world.play_out(game.channel, game.rng, until=lambda: fault.hits)


@pytest.mark.parametrize("game", ["backstab", "showdown", "tournament"], indirect=True)
async def test_a_game_makes_few_calls_that_count_against_the_shared_limit(world, game):
    await game.begin()
    await world.play_out(game.channel)
    assert len(shared_calls(game)) <= 4 + len(world.answers) / 10


async def test_every_few_chapters_discord_itself_is_asked_whether_the_bot_may_post(world, game):
    await game.begin()
    refused = world.fail("send", 403, code=50013, times=None)
    await play_into(game, refused)
    assert len(chapters(game)) == 1 + MOST_IN_A_ROW
    await game.host.slash(game.channel, "game show")
    await world.advance(600)
    assert len(chapters(game)) == 1 + MOST_IN_A_ROW


@pytest.mark.parametrize("arrives", [False, True])
@pytest.mark.parametrize("status", [502, None])
async def test_a_chapter_whose_follow_up_is_in_doubt_is_posted_once(world, game, status, arrives):
    await game.begin()
    fault = world.fail("followup", status, reset=status is None, after=arrives, text=CHAPTER)
    await play_into(game, fault)
    await world.advance(1)
    assert len(world.calls_to("send")) == (not arrives)
    await game.assert_current()
    assert_each_round_once(game)


async def test_a_follow_up_that_arrives_after_it_was_given_up_is_deleted(world, game):
    await game.begin()
    await play_into(game, world.fail("followup", 504, text=CHAPTER))
    await world.advance(1)
    board = game.board
    late = deliver_late(world, failed_call(world))
    await world.settle()
    assert late.deleted
    assert game.board is board


async def test_a_follow_up_that_arrives_after_its_game_has_ended_is_deleted(world, game):
    await game.begin()
    await play_into(game, world.fail("followup", 504, text=CHAPTER))
    await game.host.confirm(game.channel, "game stop")
    await world.advance(5)
    before = game.channel.messages
    deliver_late(world, failed_call(world))
    await world.settle()
    assert game.channel.messages == before


async def test_a_late_follow_up_is_deleted_though_a_search_found_the_send_that_replaced_it(world, game):
    await game.begin()
    replacement = world.fail("send", 503, after=True)
    await play_into(game, world.fail("followup", 504, text=CHAPTER))
    await world.advance(5)
    late = deliver_late(world, failed_call(world))
    await world.settle()
    assert (replacement.hits, late.deleted) == (1, True)
    assert_each_round_once(game)


async def test_a_follow_up_that_the_history_does_not_list_yet_is_not_left_doubled(world, game, monkeypatch):
    async def nothing(*_):
        return []

    await game.begin()
    monkeypatch.setattr(world.bot.house.api, "own_messages", nothing)
    await play_into(game, world.fail("followup", 504, after=True, text=CHAPTER))
    await world.advance(1)
    assert len(chapters(game)) == 2
    await game.assert_current()


@pytest.mark.parametrize("ends", [False, True])
async def test_an_edit_that_lands_after_newer_ones_is_covered_again(world, game, ends):
    await world.restart(turn_seconds=600)  # A ping would draw the board again anyway.
    await game.begin()
    board, fault = game.board, world.fail("edit_reply", 504)
    await world.advance_until(lambda: fault.hits)
    await (game.host.confirm(game.channel, "game stop") if ends else game.step())
    newest = board.text
    assert (fault.hits, deliver_late(world, failed_call(world))) == (1, board)
    assert board.text != newest
    await world.advance(LATEST_SECONDS)
    assert board.text == newest


async def test_an_edit_through_the_channel_that_lands_after_a_clicks_is_covered_again(world, game):
    await world.restart(turn_seconds=600)
    await game.begin()
    await world.restart()
    board, fault = game.board, world.fail("edit", 503, text=CHAPTER)
    await world.advance_until(lambda: fault.hits)
    await world.advance(1)
    await game.step()
    newest = board.text
    game.channel.edit(board, next(call for call in world.calls if call.status == 503).body, {})
    assert board.text != newest
    await world.advance(LATEST_SECONDS)
    assert board.text == newest


@pytest.mark.parametrize("arrives", [False, True])
async def test_a_kill_during_a_follow_up_neither_loses_nor_doubles_its_chapter(world, game, arrives):
    await game.begin()
    await play_into(game, world.fail("followup", 503, after=arrives, text=CHAPTER))
    await world.crash(downtime=600)
    await world.advance(1)
    assert len(chapters(game)) == 2
    await game.assert_current()
    assert_each_round_once(game)


async def test_finished_follow_ups_that_the_database_never_heard_of_are_found_again(world, game, monkeypatch):
    await game.begin()
    await world.advance(1)
    with monkeypatch.context() as patch:
        patch.setattr("bot.chat.delivery.board_writer.BoardWriter.save", lambda *_: None)
        patch.setattr("bot.chat.delivery.board_writer.BoardWriter.save_heard", lambda *_: None)
        for _ in range(3):
            await next_chapter(game)
        await world.kill()
    before = game.channel.messages
    await world.start()
    await world.advance(1)
    assert game.channel.messages == before
    await game.assert_current()


@pytest.mark.parametrize(("status", "code"), [(400, 40094), (401, 50027), (404, 10015), (429, 0)])
async def test_a_refused_follow_up_goes_through_the_channel_at_once(world, game, status, code):
    await game.begin()
    fault = world.fail("followup", status, code=code, text=CHAPTER, times=None, retry_after=300)
    await play_into(game, fault)
    assert (fault.hits, [call.kind for call in shared_calls(game)]) == (1, ["send"])
    await game.assert_current()


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10008), (429, 0), (502, 0)])
async def test_a_show_whose_token_fails_goes_on_in_the_same_message(world, game, status, code):
    board = (await game.host.slash(game.channel, "duel start")).message
    fault = world.fail("edit_reply", status, code=code, times=None)
    await world.advance_until(lambda: game.channel.finale)
    assert (fault.hits, board.deleted) == (1, False)


async def test_a_token_is_not_used_once_it_has_lapsed(world, game):
    await world.restart(turn_seconds=TOKEN_SECONDS + 120)
    await game.begin()
    world.calls.clear()
    await game.lapse()
    assert world.calls_to("edit_reply followup") == []
    await game.assert_current()


async def test_a_pause_is_not_explained_with_a_token_that_has_lapsed(world, game):
    await world.restart(turn_seconds=TOKEN_SECONDS + 120)
    await game.begin()
    await world.advance(TOKEN_SECONDS + 100)
    world.calls.clear()
    game.channel.deny("view_channel")
    await game.lapse()
    assert {call.status for call in world.calls} == {403}


@pytest.mark.parametrize("permission", ["send_messages", "embed_links", "view_channel"])
async def test_no_token_writes_where_a_moderator_has_stopped_the_bot(world, game, permission):
    await game.host.slash(game.channel, "duel start")
    game.channel.deny(permission)
    await world.settle()
    shown = game.channel.text
    await world.advance(60)
    assert game.channel.text == shown
    game.channel.allow(permission)
    await world.advance_until(lambda: game.channel.finale)


async def test_no_token_is_tried_in_a_locked_thread(world, game):
    thread = game.channel.thread()
    await game.host.slash(thread, "duel start")
    thread.lock(archived=False)
    await world.advance(60)
    assert world.calls_to("edit_reply") == []


async def test_no_token_uploads_a_picture_once_that_is_denied(world, game):
    game.channel.allow()
    await game.host.slash(game.channel, "duel start")
    game.channel.deny("attach_files")
    assert (await world.advance_until(lambda: game.channel.finale)).files == []


async def test_chapters_keep_their_nonce_where_a_follow_up_could_not_be_looked_for(world, game):
    game.channel.deny("read_message_history")
    await game.begin()
    await next_chapter(game)
    assert game.board.nonce


async def test_text_that_automod_refuses_is_not_offered_again_through_the_channel(world, game):
    await game.begin()
    await play_into(game, world.fail("followup", 400, code=200000, text="Ada", times=None))
    assert "Ada" not in game.board.text
    assert not any("Ada" in str(call.body) for call in shared_calls(game))


async def test_a_board_that_is_moved_replies_to_a_chapter_that_stays(world, game):
    await game.begin()
    first = game.board
    await next_chapter(game)
    await game.step()
    await game.host.slash(game.channel, "game show")
    assert game.board.cause.original is first
    assert shared_calls(game) == []
    assert_each_round_once(game)


@pytest.mark.parametrize("game", ["showdown"], indirect=True)
async def test_a_click_that_gets_a_receipt_still_gives_a_board_without_a_token_one(world, game):
    await game.begin()
    await world.restart()
    assert (await game.click()).private
    await world.advance(21)
    assert world.calls_to("edit_reply")
    assert world.calls_to("edit") == []


async def test_a_public_answer_that_follows_a_deferral_is_not_posted_twice(world, game, monkeypatch):
    monkeypatch.setattr("bot.chat.transport.reply.WATCHDOG_SECONDS", 0)
    slow, _ = world.hold("create_thread"), world.fail("followup", 502, after=True, text="opened a table")
    await game.open(thread=True).acknowledged()
    await slow.reached()
    slow.release()
    await world.until(lambda: "opened a table" in game.channel.text)
    await world.settle()
    assert game.channel.text.count("opened a table") == 1


async def test_no_token_is_logged_or_stored(world, game, caplog, monkeypatch):
    def quoting_the_url(_, method, url, **options):
        raise aiohttp.InvalidURL(url)

    caplog.set_level(logging.DEBUG, "bot")
    await game.begin()
    await next_chapter(game)
    with monkeypatch.context() as patch:
        patch.setattr("bot.chat.transport.patches._WebhookSession.request", quoting_the_url)
        game.click().excuse()
        await world.advance(1)
    await world.stop()
    database = Path(world.settings.database)
    stored = b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))
    assert "a call with a token failed" in caplog.text
    assert not any(token in caplog.text or token.encode() in stored for token in world.answers)
