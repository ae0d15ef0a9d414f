"""A competition's table: its Ready board, its walkovers and its result."""

import pytest

from bot.games.registry import find_mode
from bot.sessions.opening import open_lobby, usual_opening
from bot.sessions.session import Person
from cogs.competition.rules.state import Result
from cogs.competition.service import ready
from cogs.competition.service.director import result_of

TURN = 40
SHOWDOWN, BACKSTAB = find_mode("duel", "showdown"), find_mode("munchkin", "backstab")


@pytest.fixture
def draw(world, hall, six):
    """Open a table for some of the six, whose seats in the hub are in that order. Give its thread and id."""

    async def open_table(mode, seats, fewest=0):
        people = [Person(one.id, one.name) for one in six]
        hub = open_lobby(usual_opening(BACKSTAB)._replace(seated=people), hall.guild.id, hall.id, ready.HOST, 0, TURN)
        thread, opening = hall.thread(), ready.table_opening(hub, mode, (2, 3, 1), seats, fewest, {})
        table = await world.bot.house.tables.open(opening, hall.guild.id, thread.id, ready.HOST)
        await world.settle()
        return thread, table.id

    return open_table


async def result(world, session_id):
    return result_of(await world.bot.house.tables.recall(session_id))


async def test_play_starts_when_all_are_ready_and_the_finale_leads_back_to_the_hub(world, hall, draw, ada, bo, cy):
    thread, table = await draw(SHOWDOWN, [2, 1])
    board, ping = thread.messages
    assert "Round 2 · Table 3" in board.text
    assert board.labels == ["Ready", "Rules"]
    assert f"/{thread.id}" in ping.text
    assert bo.mention in ping.text
    assert "were drawn" in (await ada.press(board, "Ready")).private
    assert "were drawn" in (await ada.choose(board, "champion", board.select()["options"][0]["value"])).private
    await bo.press(board, "Ready")
    assert "You are ready" in (await bo.press(board, "Ready")).private
    await world.crash()
    assert cy.mention in thread.board.text
    assert bo.mention not in thread.board.text
    await cy.press(thread.board, "Ready")
    assert "only a moderator" in (await cy.slash(thread, "game stop")).private
    await world.advance_until(lambda: not thread.board, 20_000)
    assert thread.finale is None
    assert hall.mention in thread.messages[-1].text
    assert (await result(world, table)).played


async def test_a_no_show_loses_by_walkover_after_three_clocks_and_nobody_is_rated(world, hall, draw, bo):
    thread, table = await draw(SHOWDOWN, [4, 1])
    await world.advance(2 * TURN)
    await bo.press(thread.board, "Ready")
    await world.advance(TURN - 1)
    assert thread.board
    await world.advance(2)
    assert [one.text for one in thread.messages if "**Bo** wins by walkover" not in one.text] == []
    assert await result(world, table) == Result((1,), (4,), played=False)
    assert "Bo" not in (await bo.slash(hall, "leaderboard")).private


async def test_nobody_wins_when_both_are_absent(world, draw):
    thread, table = await draw(SHOWDOWN, [0, 1])
    await world.advance(3 * TURN + 1)
    assert "nobody wins" in thread.text
    assert await result(world, table) == Result((), (0, 1), played=False)


async def test_leaving_before_the_start_gives_the_other_a_walkover_at_once(world, draw, ada):
    thread, table = await draw(SHOWDOWN, [0, 1])
    asked = await ada.slash(thread, "game leave")
    assert "Withdraw" in asked.private
    await ada.press(asked.panel, "Leave")
    await world.advance(1)
    assert await result(world, table) == Result((1,), (0,), played=False)


async def test_a_short_table_gets_bots_and_those_who_quit_have_no_place(world, draw, ada, bo):
    thread, table = await draw(BACKSTAB, [0, 1, 2, 3], fewest=3)
    for member in (ada, bo):
        await member.press(thread.board, "Ready")
    await world.advance(3 * TURN + 1)
    session = await world.bot.house.tables.recall(table)
    assert sorted(seat.member or 0 for seat in session.attendance.seats) == [0, 1, 2]
    for member in (bo, ada):
        await member.confirm(thread, "game leave")
    await ada.press(thread.board, "Skip")
    await world.advance_until(lambda: not thread.board)
    assert await result(world, table) == Result((), (2, 3), played=True)


@pytest.mark.parametrize("started", [False, True])
async def test_a_table_that_a_moderator_stops_decides_nothing(world, draw, ada, bo, started):
    thread, table = await draw(SHOWDOWN, [0, 1])
    for member in (ada, bo) if started else ():
        await member.press(thread.board, "Ready")
    await world.moderator().confirm(thread, "game stop")
    assert not thread.board
    assert await result(world, table) is None
