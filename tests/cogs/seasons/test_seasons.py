"""Seasons, as they close and are looked up. The world begins at noon UTC on 3 January 2040."""

from datetime import datetime

import pytest

from bot.store import pending
from cogs.league.calendar import Calendar
from tests.chat.stored import query
from tests.cogs.league.quick import quick_games  # noqa: F401
from tests.cogs.league.test_league import beat


def moment(text):
    return datetime.fromisoformat(text).timestamp()


async def down_until(world, text):
    await world.crash(downtime=moment(text) - world.time)
    await world.advance(3)


def games_by_period(world):
    sql = "SELECT period, MAX(played) FROM league_standings WHERE board = 'overview' GROUP BY period"
    return dict(query(world, sql))


@pytest.mark.parametrize(
    ("zone", "at", "hours"),
    [
        ("Europe/London", "2040-03-25T00:00Z", 23),
        ("America/New_York", "2040-11-04T00:00-04:00", 25),
        ("America/Havana", "2040-03-10T00:00-05:00", 24),  # The next midnight is skipped.
        ("Atlantis/Sunk", "2040-03-25T00:00Z", 24),
    ],
)
def test_a_day_ends_just_as_the_next_begins(zone, at, hours):
    calendar = Calendar(zone)
    end = calendar.day_ends(moment(at))
    assert end - moment(at) == hours * 3600
    assert calendar.day(moment(at)) == calendar.day(end - 1) < calendar.day(end)


async def test_past_seasons_are_looked_up_and_mark_their_winners_without_any_post(world, hall, ada, bo):
    await beat(world, hall, ada, bo)
    assert "Champion of" not in (await ada.slash(hall, "profile")).private
    said = len(hall.messages)
    await down_until(world, "2040-02-02T00:00Z")
    profile = (await ada.slash(hall, "profile")).private
    assert "Champion of January 2040" in profile
    assert "January 2040 (Overview, Showdown)" in profile
    assert "January" not in (await bo.slash(hall, "profile")).private
    assert "🥇 Ada" in (await bo.slash(hall, "leaderboard", period="last season")).private
    await down_until(world, "2040-04-02T00:00Z")
    empty = (await bo.slash(hall, "leaderboard", period="last season")).panel
    assert "March 2040\nNobody" in empty.text
    await bo.choose(empty, "A past season", "January 2040")
    assert "🥇 Ada" in empty.text
    for typed in ("2040-1", "jan", "January 2040"):
        assert "🥇 Ada" in (await bo.slash(hall, "leaderboard", season=typed)).private
    assert "has not begun" in (await bo.slash(hall, "leaderboard", season="May 2040")).private
    assert "is not a month" in (await bo.slash(hall, "leaderboard", season="2040-13")).private
    assert len(hall.messages) == said


async def test_a_move_west_goes_back_into_a_season_that_was_never_announced(world, hall, mod, ada, bo):
    await beat(world, hall, ada, bo)
    await down_until(world, "2040-02-01T01:00Z")
    await mod.slash(hall, "settings league", channel=(news := world.channel("news")))
    await mod.slash(hall, "settings league", zone="Los Angeles")
    assert "Champion of" not in (await ada.slash(hall, "profile")).private
    await beat(world, hall, bo, ada)
    assert games_by_period(world) == {"all": 2, "2040-01": 2}
    await world.advance(8 * 3600)
    assert ["share the title" in one.text for one in news.messages] == [True]
    assert "Champion of January" in (await bo.slash(hall, "profile")).private


async def test_a_season_waits_for_a_game_whose_standings_are_owed(world, hall, ada, bo):
    await down_until(world, "2040-01-31T23:00Z")
    await beat(world, hall, ada, bo)
    debt = pending.PendingHook(query(world, "SELECT id FROM sessions")[0][0], "a.late.hook", hall.guild.id)
    await world.bot.database.write(pending.add(debt))
    await world.advance(7200)
    assert "Champion of" not in (await ada.slash(hall, "profile")).private
    await world.bot.database.write(*pending.clear(debt))
    assert "Champion of" in (await ada.slash(hall, "profile")).private
