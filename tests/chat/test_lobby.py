"""Opening a table and taking seats."""

import pytest

from tests.chat.munchkin_table import begin, gather


def seat_line(channel, name):
    return next(line for line in channel.board.text.splitlines() if f"**{name}** ·" in line)


async def test_one_person_is_playing_within_three_clicks_of_play(world, hall, ada):
    door = await ada.slash(hall, "play")
    await ada.press(door.message, "Munchkin")
    await ada.press(hall.board, "Start")
    await world.advance_until(lambda: hall.board.mentions == [ada], seconds=10)
    await ada.press(hall.board, "Draw")
    assert "🤖" in hall.board.text
    assert hall.pings == []


async def test_a_lobby_seats_its_host_and_a_join_is_one_click(hall, ada, bo):
    await gather(hall, ada, bo)
    assert {"Join", "Leave", "Add bot", "Start", "Rules"} <= set(hall.board.labels)
    assert seat_line(hall, "Ada").startswith("👑")
    assert "2 of 6" in hall.board.text
    assert "already have a seat" in (await bo.press(hall.board, "Join")).private


async def test_choosing_a_class_changes_it_and_seats_a_newcomer(hall, ada, bo):
    await gather(hall, ada)
    for calling in ("Wizard", "Rogue"):
        await bo.choose(hall.board, "class", calling)
        assert calling in seat_line(hall, "Bo")


async def test_the_name_form_renames_a_player_for_the_whole_game(hall, ada, bo):
    await gather(hall, ada, bo)
    form = await bo.press(hall.board, "Change name")
    assert form.inputs["name"]["value"] == "Bo"
    await bo.submit(form, name="  Sir   Bo ")
    await ada.press(hall.board, "Start")
    assert "**Sir Bo**" in hall.board.text


@pytest.mark.parametrize(("name", "why"), [("ADA", "already has"), ("\u200b", "1 to 32"), ("x" * 33, "1 to 32")])
async def test_a_taken_blank_or_long_name_is_refused(hall, ada, bo, name, why):
    await gather(hall, ada, bo)
    assert why in (await bo.submit(await bo.press(hall.board, "Change name"), name=name)).private
    assert seat_line(hall, "Bo")


async def test_members_with_one_display_name_can_be_told_apart(world, hall):
    await gather(hall, *world.members("Sam", "sam", "Sam"))
    assert all(seat_line(hall, name) for name in ("Sam", "sam 2", "Sam 3"))


async def test_a_name_form_sent_after_the_start_is_refused(hall, ada, bo):
    await gather(hall, ada, bo)
    form = await bo.press(hall.board, "Change name")
    await ada.press(hall.board, "Start")
    assert "already started" in (await bo.submit(form, name="Late")).private


async def test_the_host_adds_and_removes_bots_and_a_bot_yields_to_a_member(hall, ada, bo):
    await gather(hall, ada)
    for _ in range(5):
        await ada.press(hall.board, "Add bot")
    assert "Add bot" not in hall.board.labels
    await bo.press(hall.board, "Join")
    assert hall.board.text.count("🤖") == 4
    for label in ("Remove bot", "Start"):
        assert "Only the host, Ada" in (await bo.press(hall.board, label)).private
    await ada.press(hall.board, "Remove bot")
    assert "5 of 6" in hall.board.text


async def test_a_full_lobby_offers_another_table_in_a_thread(world, hall, six):
    await gather(hall, *six, ties="player")
    late = world.member("Gil")
    refusal = await late.press(hall.board, "Join")
    assert "full" in refusal.private
    await late.press(refusal.panel, "thread")
    (thread,) = hall.threads
    assert seat_line(thread, "Gil").startswith("👑")
    assert "ties go to the player" in thread.board.text


async def test_a_busy_channel_links_to_its_game_and_offers_one_thread(hall, ada, bo, cy):
    await begin(hall, ada, bo)
    refusal = await cy.slash(hall, "munchkin start")
    assert hall.board.url in refusal.private
    offer = refusal.panel.snapshot()
    await cy.press(offer, "thread")
    assert (await cy.press(offer, "thread")).private
    assert [bool(thread.board) for thread in hall.threads] == [True]


async def test_the_thread_option_opens_a_thread_and_leaves_the_channel_free(hall, ada, bo):
    answer = await ada.slash(hall, "munchkin start", thread=True)
    (thread,) = hall.threads
    assert thread.mention in answer.public
    assert "Join" in thread.board.labels
    await gather(hall, bo)
    assert seat_line(hall, "Bo")


async def test_inside_a_thread_the_thread_option_plays_in_place(hall, ada):
    thread = hall.thread()
    await gather(thread, ada, thread=True)
    assert thread.board
    assert hall.threads == [thread]


async def test_the_host_role_passes_on_and_the_last_to_leave_closes_the_lobby(hall, ada, bo):
    await gather(hall, ada, bo)
    await ada.press(hall.board, "Leave")
    await ada.press(hall.board, "Join")
    assert seat_line(hall, "Bo").startswith("👑")
    await bo.press(hall.board, "Leave")
    await ada.press(hall.board, "Leave")
    assert hall.board is None
    assert "closed" in hall.text


async def test_a_lobby_closes_after_fifteen_idle_minutes(world, hall, ada, bo):
    await gather(hall, ada)
    await world.advance(800)
    await bo.press(hall.board, "Join")
    await world.advance(899)
    assert hall.board
    await world.advance(2)
    assert hall.board is None
    await gather(hall, bo)
    assert "1 of 6" in hall.board.text


async def test_when_the_server_has_no_thread_to_spare_the_game_plays_in_the_channel(world, hall, ada):
    world.fail("create_thread", 400, code=160006)
    await ada.slash(hall, "munchkin start", thread=True)
    assert "Join" in hall.board.labels
