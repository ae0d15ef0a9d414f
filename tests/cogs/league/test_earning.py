"""What a member cannot earn alone, with a second account or by erasing their data. The world begins at noon UTC."""

import random
import re

import pytest

from bot.sessions.session import Person
from cogs.league import boards
from cogs.league.scoring import allowances
from cogs.tournament.predictions import predict
from tests.chat.stored import query, traces
from tests.cogs.competition.test_competition_hosting import host, play, tables
from tests.cogs.league.quick import quick_games  # noqa: F401
from tests.cogs.league.test_league import beat, begin, ratings, turn
from tests.cogs.league.test_league_names import fill
from tests.cogs.league.test_league_tournament import cup


def totals(world, board):
    sql = "SELECT SUM(score), SUM(played) FROM league_standings WHERE board = ? AND period = 'all'"
    return tuple(int(one or 0) for one in query(world, sql, board)[0])


def roll(world):
    return [user_id for (user_id,) in query(world, "SELECT user_id FROM league_champions")]


async def erase(world, member):
    await world.bot.house.erasure.erase(member.id)
    await world.advance(3)


async def show(world, hall, members, caller=None):
    await members[0].slash(hall, "tournament start", per_bracket=(len(members) + 3) // 4, pace="quick")
    for member in members[1:]:
        await member.press(hall.board, "Join")
    await members[0].press(hall.board, "Start")
    house = world.bot.house
    table = house.tables.here(hall.id)
    if caller:
        await predict(house.tables, table, Person(caller.id, caller.name), 0, 0)
    await world.advance_until(lambda: not house.tables.is_live(table), 2000)
    return hall.messages[-1].text


async def ready(hall, *members):
    (thread,) = tables(hall)
    for member in members:
        await member.press(thread.board, "Ready")
    return thread


async def test_a_show_alone_gives_no_title_and_no_points_for_calls(world, hall, ada):
    assert "only when another member takes part" in await show(world, hall, [ada], caller=ada)
    assert roll(world) == []
    assert totals(world, boards.PREDICTIONS) == (0, 0)


async def test_two_accounts_get_three_shows_a_day(world, hall, ada, bo):
    for _ in range(4):
        finale = await show(world, hall, [ada, bo], caller=ada)
    assert "first 3 tournaments of a day" in finale
    assert len(roll(world)) == totals(world, boards.PREDICTIONS)[1] == 3


async def test_big_tables_have_an_allowance_too(world, hall, six, monkeypatch):
    monkeypatch.setattr("cogs.league.scoring.summary.MOST_PAIRED", 3)
    monkeypatch.setitem(allowances.LIMITS, allowances.BIG_TABLES, 1)
    for _ in range(2):
        await show(world, hall, six[:4])
    assert totals(world, boards.OVERVIEW) == (1, 8)
    assert len(roll(world)) == 1


async def test_a_cup_takes_company_and_has_an_allowance(world, hall, monkeypatch):
    monkeypatch.setitem(allowances.LIMITS, allowances.CUPS, 1)
    assert "another member in the field" in (await cup(world, hall, ["Al"], size=1)).text
    assert (roll(world), totals(world, "cup")) == ([], (0, 0))
    for _ in range(2):
        await cup(world, hall, ["Al", "Bea", "Cat", "Dot"], size=1)
    assert (len(roll(world)), totals(world, "cup")) == (1, (27, 4))


@pytest.mark.parametrize("where", ["hub", "table"])
@pytest.mark.parametrize("turns", [0, 1])
async def test_a_title_needs_a_game_won_if_only_by_resignation(world, hall, ada, bo, where, turns):
    await host(hall, [ada, bo], format="knockout")
    thread = await ready(hall, ada, bo)
    if turns:
        await turn(world, thread, ada, bo)
    await bo.confirm(hall if where == "hub" else thread, "game leave")
    await world.advance_until(lambda: hall.finale)
    assert roll(world) == [ada.id] * turns
    assert ("Winner of 1 competition" in (await ada.slash(hall, "profile")).private) == bool(turns)
    assert ("takes a game won" in hall.finale.text) != bool(turns)


async def test_a_competition_past_the_days_allowance_gives_no_title(world, hall, ada, bo):
    for member in (ada, bo):
        row = hall.guild.id, member.id, allowances.COMPETITIONS, "2999-01-01"
        query(world, "INSERT INTO league_allowances VALUES (?, ?, ?, ?, 3)", *row)
    await host(hall, [ada, bo], format="knockout")
    await play(world, hall)
    assert "No title is recorded" in hall.finale.text
    assert roll(world) == []


async def test_erasing_in_mid_game_is_resigning(world, hall, ada, bo):
    await begin(hall, ada, bo)
    await turn(world, hall, ada, bo)
    await erase(world, bo)
    assert ratings(world) == {"Ada": 1053}
    assert totals(world, boards.OVERVIEW) == (1, 1)
    assert traces(world, bo) == []


async def test_erasing_does_not_renew_a_rivals_allowance(world, hall, ada, bo):
    for last in (False, False, False, True):
        before = ratings(world)
        await begin(hall, ada, bo)
        await turn(world, hall, ada, bo)
        await (erase(world, bo) if last else bo.confirm(hall, "game leave"))
    assert ratings(world) == {"Ada": before["Ada"]}
    assert totals(world, boards.OVERVIEW) == (3, 4)


async def test_games_begun_after_an_erasure_are_unrated_until_midnight(world, hall, ada, bo):
    await begin(hall, ada, bo)
    await erase(world, bo)
    await world.restart()
    await ada.slash(hall, "duel challenge", opponent=bo)
    await bo.press(hall.board, "Join")
    assert "unrated" in hall.board.text
    await ada.confirm(hall, "game stop")
    await beat(world, hall, ada, bo)
    await beat(world, hall, bo, ada)
    assert (ratings(world), totals(world, boards.OVERVIEW)[0]) == ({}, 0)
    await world.advance(12 * 3600)
    assert query(world, "SELECT * FROM erasures") == []
    await beat(world, hall, bo, ada)
    assert ratings(world) == {"Ada": 947, "Bo": 1053}


async def test_moving_the_zone_west_keeps_an_erased_member_unrated_for_the_longer_day(world, hall, ada, bo):
    await begin(hall, ada, bo)
    await erase(world, bo)
    await world.moderator().slash(hall, "settings league", zone="America/Los_Angeles")
    await world.advance(13 * 3600)
    await beat(world, hall, bo, ada)
    assert ratings(world) == {}
    await world.advance(8 * 3600)
    assert query(world, "SELECT * FROM erasures") == []


async def test_a_game_that_began_unrated_stays_so_after_midnight(world, hall, ada, bo):
    await begin(hall, ada, bo)
    await erase(world, bo)
    [(midnight,)] = query(world, "SELECT lapses_at FROM erasures")
    await world.advance(midnight - world.time - 2)
    await beat(world, hall, bo, ada)
    assert world.time > midnight
    assert ratings(world) == {}


async def test_ties_rank_alike_on_every_page_in_both_directions(world, hall, ada):
    rng = random.Random(1)
    scores = sorted((rng.randrange(-5, 0) for _ in range(35)), reverse=True)
    await fill(world, hall, [(nth, f"Knight{nth}", score, 0) for nth, score in enumerate(scores, 1)])
    message = (await ada.slash(hall, "leaderboard")).message
    for page, label in ((1, "Next"), (2, "Next"), (3, "Next"), (2, "Previous"), (1, "Previous"), (0, "Previous")):
        await ada.press(message, label)
        places = [int(one) for one in re.findall(r"\*\*(\d+)\w\w\*\* Knight", message.text)]
        assert places == [scores.index(score) + 1 for score in scores[10 * page : 10 * page + 10]]


def test_a_page_button_with_a_place_in_it_still_reads():
    assert boards.Cursor.parse("1,7,30,2,99") == boards.Cursor.parse("1,30,2,99") == (1, 30, 2, 99)
