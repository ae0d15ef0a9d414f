"""The Gauntlet's post of the day."""

import random
import re
from datetime import datetime

import pytest

from bot.content.shipped import content_of
from bot.games.battle.daily import twist_of_day
from bot.games.battle.gauntlet import Gauntlet
from bot.settings import DAY
from cogs.daily.cards import LISTED, Day, day_card
from cogs.daily.post import GATHER_SECONDS
from cogs.daily.store import Try
from tests.chat.stored import query

TWIST = twist_of_day(content_of(Gauntlet), "2040-01-03")


@pytest.fixture
async def news(world, hall, mod):
    channel = world.channel("news")
    await mod.slash(hall, "settings league", channel=channel, daily=True)
    return channel


def posts(channel):
    return [one for one in channel.messages if "Daily Gauntlet" in one.text]


def dates(channel):
    return [re.search(r"Daily Gauntlet · (.*)", one.text)[1] for one in posts(channel)]


def moment(text):
    return datetime.fromisoformat(text).timestamp()


async def give_up(news, member):
    await member.press(posts(news)[-1], "Start my run")
    await member.confirm(news.threads[-1], "game stop")


async def test_nothing_is_posted_before_it_is_asked_for_or_after_it_is_turned_off(world, hall, mod):
    await mod.slash(hall, "settings league", channel=hall)
    await world.advance(DAY)
    assert not hall.messages
    await mod.slash(hall, "settings league", daily=True)
    await mod.slash(hall, "settings league", daily=False)
    await world.advance(2 * DAY)
    assert dates(hall) == ["Wed 4 Jan"]


@pytest.mark.parametrize("change", [{"daily": False}, {"clear": "channel"}])
async def test_a_post_that_is_turned_off_loses_its_buttons_and_is_still_erased(world, hall, news, mod, ada, change):
    await give_up(news, ada)
    await mod.slash(hall, "settings league", **change)
    (post,) = posts(news)
    assert not post.labels
    assert "Ada" in post.text
    await world.restart()
    await ada.press((await ada.slash(hall, "privacy delete")).panel, "Delete my data")
    assert "Ada" not in post.text


async def test_only_the_posts_that_are_kept_up_hold_names(world, news, ada):
    await give_up(news, ada)
    await world.advance(2 * DAY)
    assert ["Ada" in one.text for one in posts(news)] == [False, True, False]
    assert "The best is **0**" in posts(news)[0].text
    await world.advance(DAY)
    assert not any("Ada" in one.text for one in posts(news))


async def test_a_press_starts_a_run_whose_score_goes_on_the_post_and_on_tomorrows(world, news, ada):
    (post,) = posts(news)
    assert TWIST.name in post.text
    answer = await ada.press(post, "Start my run")
    (thread,) = news.threads
    assert thread.mention in answer.private
    assert not answer.public
    assert "Start" not in thread.board.labels
    await world.play_out(thread, random.Random(1))
    score = re.search(r"Score: (\d+)", thread.text)[1]
    await world.advance(GATHER_SECONDS)
    assert f"🥇 Ada · **{score}**" in post.text

    await world.advance(DAY)
    assert dates(news) == ["Tue 3 Jan", "Wed 4 Jan"]
    assert f"👑 Ada · **{score}**" in posts(news)[-1].text
    assert not post.labels
    await give_up(news, ada)
    assert "🔥 2 days" in (await ada.press(news.threads[-1].messages[-1], "Share")).private


async def test_pressing_again_leads_to_the_run_and_afterwards_offers_practice(world, news, ada):
    (post,) = posts(news)
    answers = ada.press(post, "Start my run"), ada.press(post, "Start my run")
    await world.together(*answers)
    (thread,) = news.threads
    assert sum("under way" in one.private for one in answers) == 1
    await ada.confirm(thread, "game stop")
    card = (await ada.press(post, "Start my run")).panel
    assert "scored **0**" in card.text
    assert "Gauntlet 2040-01-03 🟥⬛⬛⬛⬛ 0 pts" in (await ada.press(card, "Share")).private
    await ada.press(card, "Practise")
    assert news.threads[-1].board
    assert len(query(world, "SELECT 1 FROM gauntlet_scores")) == 1


async def test_friends_get_a_lobby_and_their_scores_share_one_edit_with_others(world, news, ada, bo, cy):
    (post,) = posts(news)
    await ada.press(post, "With friends")
    (thread,) = news.threads
    await bo.press(thread.board, "Join")
    await ada.press(thread.board, "Start")
    await ada.confirm(thread, "game stop")
    await give_up(news, cy)
    await world.advance(60)
    assert "3 players" in post.text
    assert post.edits == 1


async def test_a_score_stored_just_before_a_kill_reaches_the_one_post(world, news, ada):
    await give_up(news, ada)
    await world.crash()
    await world.advance(5)
    (post,) = posts(news)
    assert "Ada" in post.text


@pytest.mark.parametrize(
    ("evening", "morning", "midnight", "days"),
    [
        ("2040-03-10T23:00-05:00", "2040-03-11T09:00-04:00", "2040-03-12T00:00-04:00", ["Sun 11 Mar", "Mon 12 Mar"]),
        ("2040-10-31T23:00-04:00", "2040-11-04T09:00-05:00", "2040-11-05T00:00-05:00", ["Sun 4 Nov", "Mon 5 Nov"]),
    ],
)
async def test_the_clocks_change_while_the_bot_is_down(world, hall, mod, ada, evening, morning, midnight, days):
    await mod.slash(hall, "settings league", zone="America/New_York")
    await world.restart(downtime=moment(evening) - world.time)
    await mod.slash(hall, "settings league", channel=hall, daily=True)
    await give_up(hall, ada)
    await world.crash(downtime=moment(morning) - world.time)
    await world.advance(moment(midnight) - world.time - 1)
    assert dates(hall)[1:] == days[:1]
    first, second = posts(hall)
    assert "Ada" in first.text
    assert not first.labels
    assert f"<t:{moment(midnight):.0f}:R>" in second.text
    await world.advance(1)
    assert dates(hall)[1:] == days


async def test_the_buttons_keep_to_the_listed_channels_and_the_manager_is_warned(hall, news, mod, ada):
    assert "cannot start runs" in (await mod.slash(hall, "settings channels add", channel=hall)).private
    for label in ("Start my run", "With friends"):
        assert hall.mention in (await ada.press(posts(news)[0], label)).private
    assert not news.threads
    assert "cannot start runs" not in (await mod.slash(hall, "settings channels add", channel=news)).private
    await ada.press(posts(news)[0], "Start my run")
    assert news.threads[0].board


async def test_anyone_may_see_the_map_and_no_thread_is_named_for_a_member(news, ada, bo):
    (post,) = posts(news)
    assert "Fight 5" in (await bo.press(post, "Map")).private
    await ada.press(post, "Start my run")
    await bo.press(post, "With friends")
    assert [one.name for one in news.threads] == ["⚔️ Battle: Gauntlet", "⚔️ Battle: Gauntlet (2)"]


async def test_a_kicked_member_is_not_led_back_to_the_run(news, mod, ada, bo):
    (post,) = posts(news)
    await ada.press(post, "With friends")
    (thread,) = news.threads
    await bo.press(thread.board, "Join")
    await ada.press(thread.board, "Start")
    await mod.confirm(thread, "game kick", member=bo)
    card = (await bo.press(post, "Start my run")).panel
    assert "has no score" in card.text
    assert card.labels == ["Practise"]
    assert "Bo" not in (await ada.press(post, "Today's scores")).private


async def test_a_long_wait_for_a_thread_is_named(world, news, ada):
    world.fail("create_thread", 429, retry_after=280)
    assert "Try again in 5 minutes" in (await ada.press(posts(news)[0], "Start my run")).private


async def test_a_run_that_gets_no_thread_is_not_played_under_the_post(world, news, ada):
    world.fail("create_thread", 400, code=160006)
    assert "would not give me a thread" in (await ada.press(posts(news)[0], "Start my run")).private
    assert news.messages == posts(news)
    assert query(world, "SELECT 1 FROM gauntlet_scores") == []


async def test_an_erased_member_leaves_the_posts_at_once(world, hall, news, ada):
    await give_up(news, ada)
    await world.advance(DAY)
    assert all("Ada" in one.text for one in posts(news))
    await ada.press((await ada.slash(hall, "privacy delete")).panel, "Delete my data")
    assert "Ada" not in news.text


async def test_a_missing_permission_is_named_to_the_manager_and_the_member(world, hall, news, mod, ada):
    news.deny("create_public_threads")
    await world.settle()
    assert "Create Public Threads" in (await mod.slash(hall, "settings league")).private
    assert "Create Public Threads" in (await ada.press(posts(news)[0], "Start my run")).private
    news.allow("create_public_threads")
    await ada.press(posts(news)[0], "Start my run")
    assert news.threads[0].board


async def test_a_league_that_moves_has_the_days_post_in_its_new_channel(hall, news, mod):
    await mod.slash(hall, "settings league", channel=hall)
    assert "Start my run" in posts(hall)[0].labels
    assert not posts(news)[0].labels


async def test_a_barred_member_leaves_the_post_and_cannot_start_from_it(world, hall, news, mod, ada, bo):
    await give_up(news, ada)
    await world.advance(GATHER_SECONDS)
    for member in (ada, bo):
        await mod.slash(hall, "settings bar", member=member)
    (post,) = posts(news)
    assert "Ada" not in post.text
    for member in (ada, bo):
        assert "barred" in (await member.press(post, "Start my run")).private
        assert "barred" in (await member.press(post, "Today's scores")).private
    await mod.slash(hall, "settings unbar", member=ada)
    assert "Ada" in post.text


async def test_a_name_that_automod_refuses_does_not_hold_the_post_up(world, news, ada):
    await give_up(news, ada)
    world.fail("edit", 400, code=200000)
    await world.advance(GATHER_SECONDS)
    assert "The best is **0**" in posts(news)[0].text


def test_a_crowded_day_lists_only_its_best_and_keeps_names_as_text():
    runs = [Try(nth, "*" * 32, nth, 500) for nth in range(100)]
    best, scores = day_card(Day("2040-01-03", TWIST, runs, runs), 1).fields
    assert "97 others" in best.value
    assert scores.value.endswith(f"…and {100 - LISTED} more")
    assert "\\*" * 32 in scores.value
    assert len(scores.value) <= 1024


async def test_the_overview_says_where_a_runs_score_is(hall, ada):
    assert "on the Gauntlet's board" in (await ada.slash(hall, "leaderboard")).private
