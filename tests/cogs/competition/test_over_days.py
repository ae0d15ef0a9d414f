"""Competitions with `round_time`. The world begins at noon UTC."""

import pytest

from bot.content.times import length_of
from cogs.competition.rules.state import Result
from tests.cogs.competition.hubs import hub_of
from tests.cogs.competition.test_competition_hosting import DAY, HOUR, host, play, tables


def calls(thread):
    return [one.text for one in thread.messages if "your opponent is ready" in one.text]


def told(channel):
    return "\n".join(one.text for one in channel.messages)


@pytest.fixture
async def thread(world, hall, ada, bo):
    await host(hall, [ada, bo], round_time="9 hours")
    await world.advance(5)
    return tables(hall)[0]


@pytest.mark.parametrize(("typed", "hours"), [("2 days", 48), ("36h", 36), ("A week", 168), ("1 day 6 hours", 30)])
def test_lengths_are_read(typed, hours):
    assert length_of(typed) == hours * HOUR


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "backstab"}, "choose Showdown"),
        ({"round_time": "2"}, "like 2 days"),
        ({"round_time": "0 days"}, "1 hour to 14 days"),
        ({"round_time": "15 days"}, "1 hour to 14 days"),
        ({"clock": DAY}, "live speed"),
    ],
)
async def test_what_cannot_run_over_days_is_refused(hall, ada, options, cause):
    options = {"game": "showdown", "round_time": "2 days"} | options
    assert cause in (await ada.slash(hall, "tournament host", **options)).private


async def test_more_separate_hours_win_at_the_deadline_through_a_crash(world, hall, thread, ada, bo):
    for _ in range(3):
        await ada.press(thread.board, "Ready")
        await world.advance(601)
    await bo.press(thread.board, "Ready")
    await world.crash(downtime=HOUR)
    await bo.press(thread.board, "Ready")
    assert len(calls(thread)) == 2
    await world.advance(6 * HOUR)
    await bo.press(thread.board, "Ready")
    assert [ada.mention in one for one in calls(thread)] == [False, True, True]
    assert "Ada has been Ready in 1 hour" in thread.board.text
    await world.advance(HOUR)
    assert thread.board
    await world.advance(HOUR)
    assert "**Bo** wins at the deadline" in told(hall)


async def test_a_deadline_missed_in_downtime_is_put_off_and_the_thread_reopened(world, hall, thread, bo):
    await world.kill()
    thread.archive()
    await world.start()
    await world.advance(60)
    assert not thread.archived
    await world.restart(downtime=DAY)
    await world.advance(2 * HOUR)
    await bo.press(thread.board, "Ready")
    await world.advance(HOUR + 60)
    assert "**Bo** wins by walkover" in told(hall)


async def test_a_game_that_began_before_the_deadline_is_played_out(world, hall, thread, ada, bo):
    await world.advance(9 * HOUR - 30)
    await ada.press(thread.board, "Ready")
    await bo.press(thread.board, "Ready")
    await world.advance(40)
    assert "Ready" not in thread.board.labels
    await play(world, hall)
    await world.advance(30)
    assert " beats " in told(hall)


async def test_the_hub_shows_the_end_and_a_knockout_that_nobody_plays_has_no_champion(world, hall, six):
    await host(hall, six[:4], format="knockout", round_time="2 days")
    deadline = int(world.bot.house.tables.now()) + 2 * DAY
    await world.advance(10)
    assert f"<t:{deadline}:R>" in hall.board.text
    assert f"<t:{deadline + 2 * DAY}:f>" in hall.board.text
    elsewhere = world.channel("elsewhere")
    await six[1].slash(elsewhere, "munchkin start")
    assert elsewhere.board
    await world.advance(2 * DAY + 60)
    assert told(hall).count("did not come, so nobody scores") == 2
    assert not hall.board


@pytest.mark.parametrize(
    ("games", "hours", "winner", "how"),
    [
        ([], {1: 2, 0: 2}, 1, "deadline"),
        ([0], {}, 0, "deadline"),
        ([0], {1: 1, 0: 1}, 0, "deadline"),
        ([0], {1: 2, 0: 1}, 1, "deadline"),
        ([0, 1], {}, None, "unplayed"),
    ],
)
def test_a_tie_in_hours_goes_to_games_won_and_then_to_who_was_ready_first(games, hours, winner, how):
    hub = hub_of(2, best_of=3, round_time=DAY)
    for seat in games:
        hub.report(hub.pairings()[0].key, Result((seat, 1 - seat)))
    hub.report(hub.pairings()[0].key, Result(tuple(hours), played=False, hours=tuple(hours.values())))
    (match,) = hub.state.rounds[0].matches
    assert (match.winner, match.how, match.absent) == (winner, how, ())


async def test_a_match_cut_short_by_the_deadline_goes_to_its_leader(world, hall, ada, bo):
    await host(hall, [ada, bo], best_of=3, round_time="1 hour")
    (thread,) = tables(hall)
    await world.advance(HOUR - 60)
    await ada.press(thread.board, "Ready")
    await bo.press(thread.board, "Ready")
    await world.play_out(thread, until=lambda: thread.board and "Game 2" in thread.board.text)
    await world.advance(500)
    assert "Ready" in thread.board.labels
    await world.advance(200)
    assert "wins at the deadline" in told(hall)


@pytest.mark.parametrize("loss", ["delete", "lock"])
async def test_ready_hours_outlast_their_thread(world, hall, thread, ada, bo, loss):
    for _ in range(2):
        await bo.press(thread.board, "Ready")
        await world.advance(HOUR)
    getattr(thread, loss)()
    await world.advance(60)
    (fresh,) = [one for one in tables(hall) if one is not thread]
    assert "Bo has been Ready in 2 hours" in fresh.board.text
    await ada.press(fresh.board, "Ready")
    await world.advance(7 * HOUR + 60)
    assert "**Bo** wins at the deadline" in told(hall)


async def test_waiting_tables_have_a_limit_of_their_own(world, hall, six, monkeypatch):
    monkeypatch.setattr("bot.sessions.live.quotas.TABLES_A_SERVER", 2)
    monkeypatch.setattr("cogs.competition.service.competitions.OVER_DAYS_A_SERVER", 2)
    await host(hall, six[:4], round_time="2 days")
    await world.crash()
    await world.advance(5)
    second, third = world.channel("second"), world.channel("third")
    refusal = await six[4].slash(second, "tournament host", game="showdown", round_time="1 day")
    assert "over days may have 2 tables" in refusal.private
    await six[4].slash(second, "munchkin start")
    assert second.board
    assert "going or booked" in (await six[5].slash(third, "munchkin start")).private


async def test_ready_hours_decide_a_match_that_loses_its_thread_twice(world, hall, thread, bo):
    await bo.press(thread.board, "Ready")
    for _ in range(2):
        hall.threads[-1].delete()
        await world.advance(60)
    assert "**Bo** wins" in told(hall)
