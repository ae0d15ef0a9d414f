"""Slow, absent and departing players."""

from tests.chat.munchkin_table import begin, draw, mover


async def test_a_slow_player_is_pinged_once_and_the_ping_goes_when_they_move(world, hall, ada, bo):
    first, _ = await begin(hall, ada, bo)
    await world.advance(19)
    assert hall.pings == []
    await world.advance(30)
    assert hall.pings == [first]
    ping = hall.messages[-1]
    await draw(hall)
    assert ping.deleted


async def test_a_missed_turn_is_played_and_spends_no_coins(world, hall, ada, bo):
    _, second = await begin(hall, ada, bo, card="Merchant")
    await draw(hall)
    await world.advance(61)
    assert "ran out of time" in hall.text
    assert "empty-handed" in hall.text
    assert mover(hall) is second
    assert hall.messages == [hall.board]


async def test_after_two_misses_a_bot_holds_the_seat_until_it_is_reclaimed(world, hall, ada, bo):
    first, second = await begin(hall, ada, bo)
    for _ in range(2):
        await world.advance(60)
        await draw(hall)
    await world.advance(3)
    assert "a bot holds the seat" in hall.text
    assert mover(hall) is second
    assert "already yours" in (await second.press(hall.board, "Reclaim")).private
    await first.press(hall.board, "Reclaim")
    await draw(hall)
    assert mover(hall) is first
    assert "Reclaim seat" not in hall.board.labels


async def test_switching_auto_draw_on_and_off_cannot_hold_up_the_table(hall, ada, bo):
    first, second = await begin(hall, ada, bo)
    for _ in range(2):
        await first.press(hall.board, "Auto-draw")
    assert mover(hall) is second


async def test_misses_count_only_in_a_row(world, hall, ada, bo):
    await begin(hall, ada, bo)
    await world.advance(60)
    await draw(hall, 3)
    await world.advance(60)
    assert hall.text.count("ran out of time") == 2
    assert "Reclaim seat" not in hall.board.labels


async def test_a_game_waits_while_everyone_is_away_and_one_player_revives_it(world, hall, ada, bo):
    await begin(hall, ada, bo)
    await world.advance(500)
    assert "Everyone is away" in hall.board.text
    await bo.press(hall.board, "Reclaim")
    await world.advance(3)
    assert mover(hall) is bo


async def test_a_game_that_nobody_returns_to_closes(world, hall, ada, bo):
    await begin(hall, ada, bo)
    await world.advance(4 * 60 + 601)
    assert hall.board is None
    assert "closed" in hall.finale.text


async def test_a_restart_gives_the_player_a_whole_new_clock(world, hall, ada, bo):
    first, second = await begin(hall, ada, bo)
    await world.advance(50)
    await world.restart(downtime=600)
    await world.advance(59)
    assert mover(hall) is first
    await world.advance(2)
    assert mover(hall) is second
    assert hall.messages == [hall.board]


async def test_leaving_on_ones_turn_hands_it_to_a_bot_and_removes_the_ping(world, hall, ada, bo, cy):
    first, *others = await begin(hall, ada, bo, cy)
    await world.advance(21)
    await first.confirm(hall, "game leave")
    await world.advance(3)
    assert mover(hall) in others
    assert hall.messages == [hall.board]
    assert "no seat" in (await first.press(hall.board, "Draw")).private


async def test_the_host_role_passes_on_in_a_game(hall, ada, bo, cy):
    await begin(hall, ada, bo, cy)
    await ada.confirm(hall, "game leave")
    assert "Only the host, Bo" in (await ada.slash(hall, "game stop")).private


async def test_the_last_member_to_leave_closes_the_game(hall, ada, bo):
    for member in await begin(hall, ada, bo, bots=1):
        await member.confirm(hall, "game leave")
    assert hall.board is None
    assert "closed" in hall.finale.text
