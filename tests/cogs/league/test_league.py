"""Ratings, forfeits, achievements and memories, from games played in a channel."""

import asyncio
import re
from datetime import UTC, datetime

import pytest

from bot.games.battle.classic import Classic as Battle
from bot.games.duel.showdown import Showdown
from bot.games.game import Outcome
from bot.games.tournament.classic import Classic as Tournament
from bot.sessions import play
from bot.sessions.notes import Conceded
from bot.sessions.session import Person
from cogs.league.scoring.achievements import achievements
from cogs.league.scoring.ratings import Skill
from cogs.league.scoring.report import Settled
from cogs.league.scoring.summary import drawn_seats
from tests.catalogue import TABLES
from tests.chat.stored import query
from tests.cogs.league.quick import quick_games  # noqa: F401


@pytest.fixture(autouse=True)
def no_quotas(monkeypatch):
    monkeypatch.setattr("bot.sessions.live.quotas.Quotas.check", lambda *_: None)


def ratings(world):
    sql = "SELECT name, 1000 + score FROM league_standings JOIN league_players USING (guild_id, user_id)"
    return dict(query(world, f"{sql} WHERE board LIKE '%.rated' AND period = 'all'"))


def add_hook(world, hook, *, last=False):
    runner = world.bot.house.tables.hooks
    runner.hooks = runner.hooks | {"test": hook} if last else {"test": hook} | runner.hooks


async def begin(hall, host, guest):
    await host.slash(hall, "duel challenge", opponent=guest)
    await guest.press(hall.board, "Join")
    await host.press(hall.board, "Start")


async def turn(world, hall, winner, loser, nth=0):
    """Play a turn that `winner` wins. A beaten move is locked for a turn, so two pairs of moves alternate."""
    winning, losing = (("Guard", "Strike"), ("Strike", "Ability"))[nth % 2]
    board = hall.board
    await winner.press(board, winning)
    await loser.press(board, losing)
    await world.advance(3)


async def beat(world, hall, winner, loser):
    await begin(hall, winner, loser)
    table = world.bot.house.tables.here(hall.id)
    for nth in range(60):
        await turn(world, hall, winner, loser, nth)
        if not table.session.live:
            return hall.messages[-1].text
    raise AssertionError("the duel did not end")


async def test_a_showdown_is_rated_once_and_says_so_in_its_last_message(world, hall, ada, bo):
    finale = await beat(world, hall, ada, bo)
    assert "Ada · **1053** (+53)\nBo · **947** (−53)" in finale
    assert "**First Bow**" in finale
    assert "**Mind Reader** · Ada" in finale
    assert "Rematch" in hall.messages[-1].labels
    await world.crash()
    assert ratings(world) == {"Ada": 1053, "Bo": 947}
    assert "First Bow" not in await beat(world, hall, ada, bo)


async def test_a_pairs_fourth_game_of_a_day_earns_nothing(world, hall, ada, bo):
    for _ in range(3):
        finale = await beat(world, hall, ada, bo)
    assert "Hat Trick" in finale
    before = ratings(world)
    assert "first 3 games of a day" in await beat(world, hall, ada, bo)
    assert ratings(world) == before
    assert "Ada · **3 pts**\n\u2003\u2002won 4 of 4 games" in (await ada.slash(hall, "leaderboard")).private
    await world.advance(86_400)
    await beat(world, hall, ada, bo)
    assert ratings(world)["Ada"] > before["Ada"]


async def test_a_game_against_a_bot_is_recorded_and_earns_nothing(world, hall, ada):
    await ada.slash(hall, "duel challenge")
    await ada.press(hall.board, "Start")
    assert "Ratings" not in (await world.play_out(hall)).text
    assert ratings(world) == {}
    assert "Ada · **0 pts**" in (await ada.slash(hall, "leaderboard")).private


async def test_backstab_rates_the_whole_table_in_order(world, hall, six):
    await six[0].slash(hall, "munchkin start", rules="backstab")
    for member in six[1:3]:
        await member.press(hall.board, "Join")
    await six[0].press(hall.board, "Start")
    finale = await world.play_out(hall)
    assert re.findall(r"\(([+−±]\d+)\)", finale.text) == ["+75", "±0", "−75"]
    assert finale.files


async def test_resigning_gives_the_other_the_win_within_the_pairs_allowance(world, hall, ada, bo):
    seen = []
    for _ in range(4):
        await begin(hall, ada, bo)
        await turn(world, hall, ada, bo)
        await ada.confirm(hall, "game leave")
        seen.append(ratings(world))
    assert seen[0] == {"Ada": 947, "Bo": 1053}
    assert seen[1] != seen[2] == seen[3]
    assert "Bo · **3 pts**" in (await ada.slash(hall, "leaderboard")).private


async def test_resigning_before_a_turn_counts_for_nothing(world, hall, ada, bo):
    await begin(hall, ada, bo)
    await ada.confirm(hall, "game leave")
    assert query(world, "SELECT * FROM league_standings") == []


async def test_conceding_costs_what_a_loss_would_and_the_crown(world, hall, ada, bo):
    await beat(world, hall, ada, bo)
    await begin(hall, ada, bo)
    await turn(world, hall, bo, ada)
    tables = world.bot.house.tables
    async with tables.change(tables.here(hall.id)) as session:
        session.note(Conceded(session.seats_of(ada.id)[0]))
        session.end("stopped")
    await world.settle()
    assert ratings(world)["Ada"] < 1000
    assert ratings(world)["Bo"] == 947
    assert ", forfeit)" in hall.messages[-1].text
    assert "Showdown Champion" not in (await ada.slash(hall, "profile")).private


async def test_a_host_who_stops_a_rated_game_concedes_it(world, hall, ada, bo):
    await begin(hall, ada, bo)
    await turn(world, hall, bo, ada)
    await ada.confirm(hall, "game stop")
    assert ratings(world) == {"Ada": 947, "Bo": 1053}


async def test_it_is_free_to_stop_at_once_or_from_the_stands_or_to_fall_asleep_together(
    world, hall, ada, bo, monkeypatch
):
    monkeypatch.undo()  # A short duel would end before both were away.
    await begin(hall, ada, bo)
    await ada.confirm(hall, "game stop")
    await begin(hall, ada, bo)
    await turn(world, hall, bo, ada)
    await world.moderator().confirm(hall, "game stop")
    await begin(hall, ada, bo)
    await world.advance(7200)
    assert "Everyone has gone" in hall.messages[-1].text
    assert ratings(world) == {}


@pytest.mark.parametrize("why", ["broken", "lost"])
async def test_our_own_fault_costs_no_rating(world, hall, ada, bo, why):
    await begin(hall, ada, bo)
    await turn(world, hall, bo, ada)
    tables = world.bot.house.tables
    async with tables.change(tables.here(hall.id)) as session:
        session.note(Conceded(session.seats_of(ada.id)[0]))
        session.end(why)
    assert query(world, "SELECT * FROM league_players") == []


@pytest.mark.parametrize("late", [False, True])
async def test_a_member_whom_another_process_erased_gets_no_row(world, hall, ada, bo, late):
    async def erase(_, session):
        if not session.live:
            query(world, "DELETE FROM members WHERE user_id = ?", bo.id)
        return []

    add_hook(world, erase, last=late)
    await beat(world, hall, ada, bo)
    for table in (one.name for one in TABLES if one.name.startswith("league")):
        assert str(bo.id) not in str(query(world, f"SELECT * FROM {table}"))
    assert "Won 1 of 1 game" in (await ada.slash(hall, "profile")).private


async def test_a_member_whose_row_is_in_the_last_commit_is_credited(world, hall, ada, bo):
    async def store_late(_, session):
        if not session.live:
            query(world, "DELETE FROM members WHERE user_id = ?", bo.id)
            session.unsaved.members.add(session.member_of(bo.id))
        return []

    add_hook(world, store_late)
    await beat(world, hall, ada, bo)
    assert ratings(world) == {"Ada": 1053, "Bo": 947}


async def test_the_jester_remembers_crowns_streaks_and_rivalries(world, hall, ada, bo, monkeypatch):
    monkeypatch.setattr("bot.render.voice.Voice.say", lambda _, situations, words: f"{situations[0]} {words}")
    assert "crown_claimed {'name': 'Ada'}" in await beat(world, hall, ada, bo)
    assert "crown_kept {'name': 'Ada', 'count': '2'}" in await beat(world, hall, ada, bo)
    assert "champion_present {'name': 'Ada'}" in hall.text
    assert "streak_grown {'name': 'Ada', 'count': '3'}" in await beat(world, hall, ada, bo)
    await world.advance(86_400)
    finale = await beat(world, hall, bo, ada)
    assert "crown_taken {'name': 'Bo', 'rival': 'Ada'}" in finale
    assert "streak_ended {'name': 'Ada', 'count': '3'}" in finale
    assert "**Usurper** · Bo" in finale
    assert "**Giant Killer** · Bo" in finale
    monkeypatch.setattr("bot.games.dice.Dice.pick", lambda _, options: options[-1])
    await begin(hall, ada, bo)
    assert "rivalry_led {'name': 'Ada', 'rival': 'Bo', 'count': '3', 'other': '1'}" in hall.board.text


async def test_a_silenced_jester_keeps_his_memories_to_himself(world, hall, ada, bo):
    query(world, "INSERT INTO preferences VALUES (?, ?)", hall.guild.id, '{"manners": {"talk": "silent"}}')
    await beat(world, hall, ada, bo)
    assert "Ratings" in await beat(world, hall, ada, bo)
    assert "🃏 *" not in hall.text


async def test_a_deck_in_a_known_order_gives_no_point_and_no_feat(world, hall, ada, bo):
    await ada.slash(hall, "munchkin start", shuffle=False)
    await bo.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    await world.play_out(hall)
    assert query(world, "SELECT DISTINCT feat FROM league_achievements") == [("debut",)]
    assert query(world, "SELECT SUM(score) FROM league_standings") == [(0,)]


async def test_a_profile_has_a_picture_and_says_the_essentials_without_it(world, hall, ada, bo, cy, monkeypatch):
    await beat(world, hall, ada, bo)
    monkeypatch.undo()  # So that the picture is really drawn.
    answer = await bo.slash(hall, "profile", member=ada)
    assert "**Showdown** · won 1 of 1, rated 1053" in answer.private
    assert "Showdown Champion" in answer.private
    assert answer.files[0].data.startswith(b"\x89PNG")
    listing = (await bo.press(answer.message, "Achievements")).private
    assert "🎭 **First Bow**" in listing
    assert "🔒 **Oracle**" in listing
    assert all(one.how in listing for one in achievements().values())
    assert "No finished games" in (await cy.slash(hall, "profile", share=True)).public
    assert "No finished games" in (await ada.slash(world.guild().channel(), "profile")).private


async def test_a_month_starts_afresh_and_the_league_outlives_the_games_rows(world, hall, ada, bo):
    await beat(world, hall, ada, bo)
    for table in ("steps", "states", "members", "sessions"):
        query(world, f"DELETE FROM {table}")
    month = await ada.slash(hall, "leaderboard", board="Showdown", period="this month")
    assert "Ada · **+53**" in month.private
    await world.advance(32 * 86_400)
    month = await ada.slash(hall, "leaderboard", board="Showdown", period="this month")
    assert "Nobody is on this board" in month.private
    await ada.press(month.message, "All time")
    assert "Ada · **1053**" in month.message.text


@pytest.mark.sqlite
async def test_standings_that_could_not_be_stored_are_not_announced(world, hall, ada, bo):
    world.expect_errors()
    query(world, "CREATE TRIGGER jam BEFORE INSERT ON league_achievements BEGIN SELECT RAISE(ABORT, 'jammed'); END")
    finale = await beat(world, hall, ada, bo)
    assert "Rematch" in hall.messages[-1].labels
    assert ratings(world) == {}
    assert "Ratings" not in finale
    assert "First Bow" not in finale
    shown = (await world.bot.house.tables.last_played(hall.id)).log
    await world.crash()
    assert (await world.bot.house.tables.last_played(hall.id)).log == shown
    assert not any(isinstance(event, Settled) for event in shown)
    query(world, "DROP TRIGGER jam")
    await world.advance(60)
    assert ratings(world) == {"Ada": 1053, "Bo": 947}
    assert "Ratings" in await beat(world, hall, ada, bo)
    await world.crash()
    assert sum(isinstance(one, Settled) for one in (await world.bot.house.tables.last_played(hall.id)).log) == 1


async def test_stopping_a_game_beyond_the_days_allowance_saves_no_streak_or_crown(world, hall, ada, bo):
    for _ in range(3):
        await beat(world, hall, ada, bo)
    before = ratings(world)
    await begin(hall, ada, bo)
    await turn(world, hall, bo, ada)
    question = await ada.slash(hall, "game stop")
    assert "rating" not in question.private
    await ada.confirm(hall, "game stop")
    assert ratings(world) == before
    assert query(world, "SELECT streak FROM league_players WHERE user_id = ?", ada.id) == [(0,)]
    assert query(world, "SELECT * FROM league_reigns") == []


async def test_a_rated_board_counts_no_win_for_second_place(world, hall, ada, bo, cy):
    await ada.slash(hall, "munchkin start", rules="backstab")
    for member in (bo, cy):
        await member.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    today = datetime.fromtimestamp(world.time, UTC).date().isoformat()

    # Whoever wins has used up the day's games with both of the others.
    async def spend(_, session):
        if not session.live:
            winner = session.members[session.attendance.seats[session.game.outcome().winners[0]].member].id
            for other in {ada.id, bo.id, cy.id} - {winner}:
                row = hall.guild.id, *sorted((winner, other)), today
                query(world, "INSERT INTO league_pairs VALUES (?, ?, ?, 0, 0, ?, 3, 0)", *row)
        return []

    add_hook(world, spend)
    await world.play_out(hall)
    board = (await ada.slash(hall, "leaderboard", board="Backstab")).private
    assert re.findall(r"won (\d) of 1 rated game", board) == ["0", "0"]


async def test_two_games_that_end_at_once_are_both_rated_in_turn(world, hall, ada, bo):
    tables, other = world.bot.house.tables, hall.guild.channel()
    for channel in (hall, other):
        await begin(channel, ada, bo)
        await turn(world, channel, bo, ada)

    async def stop(channel):
        async with tables.change(tables.here(channel.id)) as session:
            play.stop(session, Person(ada.id, ada.name))

    await asyncio.gather(stop(hall), stop(other))
    [(mu,)] = query(world, "SELECT mu FROM league_ratings WHERE user_id = ?", ada.id)
    assert ratings(world)["Ada"] == Skill(mu).rating < 947
    assert query(world, "SELECT rated_games FROM league_pairs") == [(2,)]


@pytest.mark.parametrize(("members", "earned"), [(4, 0), (5, 5)])
async def test_five_members_make_a_full_house(world, hall, six, members, earned):
    await six[0].slash(hall, "tournament start", pace="instant")
    for member in six[1:members]:
        await member.press(hall.board, "Join")
    await six[0].press(hall.board, "Start")
    assert ("**Full House**" in (await world.play_out(hall)).text) == bool(earned)
    assert query(world, "SELECT COUNT(*) FROM league_achievements WHERE feat = 'full_house'") == [(earned,)]


async def test_the_fourth_kind_of_game_makes_a_jack_of_all_trades(world, hall, ada):
    earned = []
    for command in ("munchkin start", "tournament start", "battle start", "duel challenge"):
        await ada.slash(hall, command, **{"pace": "instant"} if command == "tournament start" else {})
        await ada.press(hall.board, "Start")
        earned.append("**Jack of All Trades** · Ada" in (await world.play_out(hall)).text)
    assert earned == [False, False, False, True]


@pytest.mark.parametrize(
    ("mode", "outcome", "seats"),
    [
        (Showdown, Outcome([1, 3, 1], [], None, 9), [0, 2]),
        (Showdown, Outcome([1, 2], [], None, 9), []),
        (Battle, Outcome([1], [], None, 9), [0]),
        (Battle, Outcome([1, 1], [], "enemies", 9), []),
        (Tournament, Outcome([3, 3], [], "axe", 2, outsider="Grib"), []),
    ],
)
def test_a_draw_is_a_shared_first_place_that_nobody_won(mode, outcome, seats):
    assert drawn_seats(mode, outcome) == seats


async def test_a_draw_is_shown_as_one_and_ends_no_streak(world, hall, ada, bo, monkeypatch):
    for _ in range(2):
        await beat(world, hall, ada, bo)
    before = ratings(world)
    monkeypatch.setattr(Showdown, "outcome", lambda _: Outcome([1, 1], [], None, 9))
    await beat(world, hall, ada, bo)
    profile = (await ada.slash(hall, "profile")).private
    assert "Won 2 and drew 1 of 3 games · 2 in a row" in profile
    assert "Showdown (draw)" in profile
    assert "won 0 and drew 1 of 3 rated games" in (await bo.slash(hall, "leaderboard", board="Showdown")).private
    assert before["Bo"] < ratings(world)["Bo"] < ratings(world)["Ada"] < before["Ada"]


async def test_a_loss_of_rating_earns_no_medal(world, hall, ada, bo):
    await beat(world, hall, ada, bo)
    for period in ("all time", "this month"):
        board = (await ada.slash(hall, "leaderboard", board="Showdown", period=period)).private
        assert "🥇 Ada" in board
        assert "**2nd** Bo" in board
