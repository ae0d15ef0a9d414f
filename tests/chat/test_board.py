"""The one message with controls, under chatter and careless clicks."""

import pytest

from tests.chat.munchkin_table import begin, draw, gather, mover
from tests.harness.routes import WRITES


async def test_a_plain_click_costs_one_call(world, hall, ada, bo):
    await begin(hall, ada, bo)
    world.calls.clear()
    await draw(hall)
    assert [call.kind for call in world.calls] == ["callback"]


@pytest.mark.parametrize(("lines", "moves"), [(2, False), (5, True)])
async def test_a_buried_board_returns_to_the_bottom_at_the_next_move(hall, ada, bo, lines, moves):
    await begin(hall, ada, bo)
    board = hall.board
    for _ in range(lines):
        bo.say(hall)
    await draw(hall)
    assert board.deleted == moves
    assert (hall.messages[-1] is hall.board) == moves


async def test_a_buried_board_returns_with_the_ping(world, hall, ada, bo):
    await begin(hall, ada, bo)
    for _ in range(9):
        bo.say(hall)
    await world.advance(21)
    assert hall.messages[-2] is hall.board


async def test_show_reposts_the_board_without_restarting_the_clock(world, hall, ada, bo, cy):
    _, second = await begin(hall, ada, bo)
    old = hall.board
    await world.advance(15)
    assert (await cy.slash(hall, "game show")).private
    assert old.deleted
    assert hall.board.text == old.text
    await world.advance(46)
    assert mover(hall) is second


async def test_a_deleted_board_comes_back(world, hall, ada, bo):
    await begin(hall, ada, bo)
    hall.board.delete()
    await world.settle()
    assert "Draw" in hall.board.labels


async def test_a_double_click_draws_once(world, hall, ada, bo):
    first, _ = await begin(hall, ada, bo)
    answers = await world.together(first.press(hall.board, "Draw"), first.press(hall.board, "Draw"))
    assert hall.text.count("finds Treasure") == 1
    assert sum("Too late" in answer.private for answer in answers) == 1


async def test_a_click_from_an_earlier_turn_is_refused_even_on_ones_own_turn(hall, ada, bo):
    first, _ = await begin(hall, ada, bo)
    stale = hall.board.snapshot()
    await draw(hall, 2)
    assert "Too late" in (await first.press(stale, "Draw")).private
    assert mover(hall) is first


async def test_late_lobby_clicks_do_not_touch_the_game(hall, ada, bo):
    await gather(hall, ada, bo)
    lobby = hall.board.snapshot()
    await ada.press(hall.board, "Start")
    for label in ("Leave", "Join", "Add bot", "Start", "Change name"):
        assert "already started" in (await ada.press(lobby, label)).private


async def test_only_the_named_player_can_draw(hall, ada, bo, cy):
    first, second = await begin(hall, ada, bo)
    assert f"Waiting for {first.name}" in (await second.press(hall.board, "Draw")).private
    assert "no seat" in (await cy.press(hall.board, "Draw")).private
    assert hall.text.count("finds Treasure") == 0


async def test_an_unknown_control_is_explained(hall, ada, bo):
    first, _ = await begin(hall, ada, bo)
    real = hall.board.button("Draw")["custom_id"]
    for custom_id in ("nonsense", ":::", real.replace("move", "dance")):
        assert "/game show" in (await first.click(hall.board, custom_id)).private
    assert (await first.click(hall.board, real.replace("draw", "buy-force"))).private
    assert mover(hall) is first


async def test_a_buried_lobby_returns_to_the_bottom_by_itself(world, hall, ada, bo):
    await gather(hall, ada)
    for _ in range(6):
        bo.say(hall)
    await world.settle()
    await world.advance(31)
    assert hall.messages[-1] is hall.board


async def test_a_ping_that_cannot_be_sent_does_not_stop_the_clock(world, hall, ada, bo):
    _, second = await begin(hall, ada, bo)
    world.fail("send", 403, code=50013, times=None)
    await world.advance(61)
    assert mover(hall) is second


async def test_a_start_that_must_wait_for_the_last_games_ending_is_still_answered(world, hall, ada, bo):
    await begin(hall, ada, bo)
    world.fail(WRITES, 503, times=None)
    await ada.confirm(hall, "game stop")
    assert "open" in (await ada.slash(hall, "munchkin start")).private
    world.heal()
    await world.advance(10)
    assert "Join" in hall.messages[-1].labels
