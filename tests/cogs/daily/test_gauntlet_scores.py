"""The Gauntlet's leaderboard, its line to share, and streaks."""

import random
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.settings import DAY
from cogs.daily.scores import streak_of
from tests.chat.stored import query
from tests.cogs.daily.test_gauntlet import scores, start


async def board(hall, member, **options):
    return (await member.slash(hall, "leaderboard", board="Gauntlet", **options)).private


async def give_up(hall, member):
    await start(hall, member)
    await member.confirm(hall, "game stop")


async def test_first_runs_add_up_alone_or_in_company_and_practice_adds_nothing(world, hall, ada, bo, cy):
    await give_up(hall, ada)
    await start(hall, ada, bo)
    finale = await world.play_out(hall, random.Random(1))
    score = re.findall(r"Score: (\d+)", hall.text)[-1]
    line = (await bo.press(finale, "Share")).private
    assert re.fullmatch(rf"Gauntlet 2040-01-03 🟩*🟥⬛* {score} pts", line)
    assert (await ada.press(finale, "Share")).private == f"{line} · practice"
    assert "Only those who saw a run out" in (await cy.press(finale, "Share")).private

    await world.advance(DAY)
    await give_up(hall, bo)
    for period in ("all time", "this month"):
        assert re.search(
            rf"Bo · \*\*{score} pts\*\*\n.*of 2 runs\n.*Ada · \*\*0 pts\*\*\n.*of 1 run\n",
            await board(hall, cy, period=period),
        )


async def test_a_run_over_the_months_end_keeps_its_day_and_adds_to_no_season(world, hall, ada):
    await world.restart(downtime=28.5 * DAY - 10)
    await start(hall, ada)
    await world.advance(20)
    await ada.confirm(hall, "game stop")
    assert query(world, "SELECT day FROM gauntlet_scores") == [("2040-01-31",)]
    assert query(world, "SELECT period FROM league_standings ORDER BY period") == [("all",)]


@pytest.mark.parametrize("how", ["kicked", "left"])
async def test_a_run_that_goes_on_without_a_member_spends_their_try_and_gives_nothing(world, hall, mod, ada, bo, how):
    await start(hall, ada, bo)
    await (mod.confirm(hall, "game kick", member=bo) if how == "kicked" else bo.confirm(hall, "game leave"))
    await ada.confirm(hall, "game stop")
    assert "Only those who saw a run out" in (await bo.press(hall.messages[-1], "Share")).private
    await give_up(hall, bo)
    table = await scores(hall, bo)
    assert "did not see today's run out" in table
    assert "Ada" in table
    assert "Bo" not in table + await board(hall, ada)
    assert "streak" not in (await bo.slash(hall, "profile")).private


async def test_leaving_a_run_alone_is_stopping_it_but_being_kicked_from_one_is_not(hall, mod, ada, bo):
    await start(hall, ada)
    await ada.confirm(hall, "game leave")
    await start(hall, bo)
    await mod.confirm(hall, "game kick", member=bo)
    shown = await board(hall, ada)
    assert "Ada" in shown
    assert "Bo" not in shown


async def test_a_stopped_run_gives_its_score_at_the_table_and_on_the_profile(world, hall, ada):
    await start(hall, ada)
    await ada.press(hall.board, next(one for one in hall.board.labels if one.startswith("Attack")))
    await ada.confirm(hall, "game stop")
    ((score,),) = query(world, "SELECT score FROM gauntlet_scores")
    assert score > 0
    assert f"**Score: {score}**" in hall.messages[-1].text
    assert f"**Best Gauntlet score** · {score}" in (await ada.slash(hall, "profile")).private


async def test_erasing_gives_no_second_try_until_the_next_day(world, hall, ada, bo):
    await give_up(hall, ada)
    await ada.press((await ada.slash(hall, "privacy delete")).panel, "Delete my data")
    await start(hall, ada, bo)
    await ada.confirm(hall, "game stop")
    assert query(world, "SELECT user_id FROM gauntlet_scores") == [(bo.id,)]
    assert "You erased your data today" in await scores(hall, ada)
    await world.advance(DAY)
    await give_up(hall, ada)
    assert "Ada" in await board(hall, bo)


async def test_a_streak_grows_each_day_and_ends_with_a_day_missed(world, hall, ada):
    async def streak():
        found = re.search(r"Daily streak\*\* · (.*)", (await ada.slash(hall, "profile")).private)
        return found and found[1]

    assert await streak() is None
    for _ in range(2):
        await give_up(hall, ada)
        await world.advance(DAY)
    assert await streak() == "🔥 2 days, best 2"
    await world.advance(DAY)
    assert await streak() == "none now, best 2"
    await give_up(hall, ada)
    assert await streak() == "🔥 1 day, best 2"


def test_a_streak_crosses_a_leap_day_and_a_new_year():
    assert streak_of(["2039-12-31", "2040-01-01", "2040-01-02", "2040-02-29", "2040-03-01"], "2040-03-01") == (2, 3)
    assert streak_of([], "2040-03-01") == (0, 0)


async def test_the_day_is_the_servers_and_a_move_west_does_not_repeat_one(world, hall, ada):
    moderator = world.moderator()
    await moderator.slash(hall, "settings league", zone="Pacific/Kiritimati")
    await give_up(hall, ada)
    await moderator.slash(hall, "settings league", zone="Pacific/Honolulu")
    await world.advance(DAY)
    await give_up(hall, ada)
    assert query(world, "SELECT day FROM gauntlet_scores") == [("2040-01-04",)]
    assert "of 1 run" in await board(hall, ada)


@pytest.mark.sqlite
async def test_runs_stored_before_the_board_ranked_scores_are_on_it(world, hall, ada, tmp_path):
    await world.stop()
    database = shutil.copy(Path(__file__).parents[2] / "fixtures/format-9.sqlite", tmp_path / "old.db")
    runs = [("2039-12-31", 1, "Old", 560), ("2040-01-01", 1, "Old", 120), ("2040-01-01", 2, "New", 499)]
    with closing(sqlite3.connect(database)) as connection, connection:
        sql = f"INSERT INTO gauntlet_scores VALUES ({world.home.id}, ?, ?, ?, 1, ?)"
        connection.executemany(sql, [*runs, ("2040-01-02", 3, "Unfinished", None)])
        connection.execute("UPDATE sessions SET live_channel = NULL")
        connection.execute("DELETE FROM deliveries")
    await world.start(database=str(database))
    shown = await board(hall, ada)
    assert re.search(r"🥇 Old · \*\*680 pts\*\*\n.*won 1 of 2 runs\n🥈 New · \*\*499 pts\*\*\n.*won 0 of 1 run", shown)
    assert "Unfinished" not in shown
    assert re.search(r"(?s)🥇 New.*🥈 Bo .*4th\*\* Old · \*\*120 pts", await board(hall, ada, period="this month"))
