"""Calls that Discord fails, delays or limits."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.chat.transport.rate_limit import Rank, RateLimiter
from tests.faults.tables import every_game, games_with
from tests.harness.routes import WRITES


@every_game
async def test_the_board_ends_on_the_newest_state_after_a_429_a_502_or_a_lost_answer(world, game):
    await game.begin()
    for spoil in (
        lambda: world.fail(WRITES, 429, retry_after=10),
        lambda: world.fail(WRITES, 502, times=6),
        lambda: world.reset(WRITES, after=True),
    ):
        fault = spoil()
        await world.advance_until(lambda fault=fault: fault.hits)
        await world.advance(2)
    await game.assert_current()
    texts = [message.text for message in game.channel.messages]
    assert len(texts) == len(set(texts))


@games_with("turns")
async def test_nobody_times_out_on_a_prompt_that_they_never_saw(world, game):
    await game.begin()
    world.fail(f"callback {WRITES}", 503, times=None)
    await game.click()
    await game.assert_waits(200)
    world.heal()
    edits = len(world.calls)
    await world.advance_until(lambda: len(world.calls) > edits and game.board.mentions)
    await game.assert_whole_clock()


@every_game
async def test_a_result_that_cannot_be_posted_is_stored_and_frees_the_channel(world, game):
    await game.begin()
    world.fail(WRITES, 503, times=None)
    await game.host.confirm(game.channel, "game stop")
    assert (await game.session()).status == "stopped"
    await game.open(game.guest)
    assert game.live
    world.heal()
    await world.advance(5)
    assert game.channel.finale.id < game.board.id


@games_with("lobby")
async def test_a_name_that_automod_refuses_is_replaced_and_the_game_goes_on(world, game):
    game.guest = world.member("Rudeword")
    world.fail(f"callback {WRITES}", 400, code=200000, times=None, text="Rudeword")
    await game.begin()
    for _ in range(3):
        await game.step()
    assert "Rudeword" not in game.channel.text
    assert game.live


async def test_a_board_that_discord_will_no_longer_edit_is_posted_anew(world, game):
    await game.begin()
    old = game.board
    world.fail("edit edit_reply", 429, code=30046, times=6, retry_after=0.01)
    await game.lapse()
    assert old.deleted
    await game.assert_current()


@pytest.mark.parametrize("game", ["tournament"], indirect=True)
async def test_a_fast_show_waits_for_its_channels_limit_and_collects_no_429(world, game):
    world.limit_rates(calls=2, overall=10_000)
    await game.begin()
    world.expire_tokens()
    await world.advance_until(lambda: game.channel.finale)
    assert len(world.calls_to("edit")) > 4
    assert [call for call in world.calls if call.status == 429] == []


async def test_no_second_has_more_calls_than_the_limit_and_prompts_go_before_shows(monkeypatch):
    clock, passed, real_sleep = SimpleNamespace(now=0.0), [], asyncio.sleep

    async def sleep(seconds):
        await real_sleep(0)
        clock.now += seconds + 1e-6

    async def call(rank):
        await limiter.wait(rank)
        passed.append((clock.now, rank))

    monkeypatch.setattr("bot.chat.transport.rate_limit.time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(asyncio, "sleep", sleep)
    limiter = RateLimiter(48)
    await asyncio.gather(*(call(rank) for rank in [Rank.SHOW] * 296 + [*reversed(Rank)]))
    assert all(later - earlier > 1 for (earlier, _), (later, _) in zip(passed, passed[48:], strict=False))
    assert [rank for _, rank in passed[48:52]] == [*Rank]


async def test_a_table_that_is_being_played_goes_ahead_of_one_that_has_been_left(world, game, monkeypatch):
    limiter, ranks = world.bot.house.api.rate_limiter, []
    wait = limiter.wait
    monkeypatch.setattr(limiter, "wait", lambda rank, channel: ranks.append(rank) or wait(rank, channel))
    await game.begin()
    await world.advance(59)
    assert set(ranks) == {Rank.ATTENDED_PROMPT}
    ranks.clear()
    await world.advance(30)
    assert set(ranks) == {Rank.PROMPT}


async def test_rate_limit_buckets_are_forgotten_once_idle_but_not_while_their_window_runs(world, monkeypatch):
    http, now = world.bot.http, asyncio.get_running_loop().time()
    idle, limited, busy = map(http.get_ratelimit, ("idle", "limited", "busy"))
    idle._last_request = limited._last_request = busy._last_request = now - 100
    limited.expires, busy.outgoing = now + 600, 1
    monkeypatch.setattr("bot.chat.transport.patches.SWEEP_SECONDS", 0)
    http._try_clear_expired_ratelimits()
    assert {"idle", "limited", "busy"} & http._buckets.keys() == {"limited", "busy"}


async def test_an_answer_whose_confirmation_is_lost_is_not_sent_twice(world):
    hall, (ada,) = world.channel(), world.members("Ada")
    world.reset("callback", after=True)
    answer = await ada.slash(hall, "help")
    await world.settle()
    assert len(answer.messages) == 1
