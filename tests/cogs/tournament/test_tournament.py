"""The tournament as a show: its pace, its host's controls, members' fighters and spectators' predictions."""

import json
import re

import pytest


async def begin(hall, host, *guests, **options):
    await host.slash(hall, "tournament start", **options)
    for guest in guests:
        await guest.press(hall.board, "Join")
    await host.press(hall.board, "Start")


async def finish(world, hall):
    await world.advance_until(lambda: hall.finale)


async def record(hall, member):
    return json.loads((await member.slash(hall, "game export")).files[0].data)


def predict(member, board, side):
    return member.click(board, [one["custom_id"] for one in board.controls if ":predict:" in one["custom_id"]][side])


async def make_fighter(member, hall, weapon):
    return await member.choose((await member.slash(hall, "tournament fighter")).panel, "weapon", weapon)


async def test_a_host_alone_gets_a_whole_show_with_three_pictures_and_no_long_match(world, hall, ada):
    await begin(hall, ada)
    longest, since, board = 0, world.time, hall.board
    while not hall.finale:
        await world.next_alarm()
        if hall.board is not board or "close" in board.text:
            since, board = world.time, hall.board
        longest = max(longest, world.time - since)
    assert longest <= 24  # A match, and the gap before the next.
    assert sum(bool(message.files) for message in hall.messages) == 3
    assert sum("🃏" in message.text for message in hall.messages) >= 15
    assert (await record(hall, ada))["options"] == {"per_bracket": 4}


async def test_a_size_that_is_no_power_of_two_is_refused_with_the_nearest_two(hall, ada):
    assert "8 and 16" in (await ada.slash(hall, "tournament start", per_bracket=12)).private
    assert hall.board is None


async def test_a_live_match_grows_and_neither_log_nor_bracket_runs_ahead_of_it(world, hall, ada):
    await begin(hall, ada, per_bracket=1)
    await world.advance(15.1)
    board, early = hall.board, hall.board.text
    assert "Semi-final 1 ==" not in (await ada.slash(hall, "game log")).files[0].text
    assert "after 0 of 3" in (await ada.slash(hall, "tournament bracket")).private
    await world.advance(5)
    assert hall.board is board
    assert len(board.text) > len(early)


async def test_a_restart_in_mid_match_tells_each_match_once(world, hall, ada):
    await begin(hall, ada, per_bracket=1)
    await world.advance(19)
    await world.crash()
    await finish(world, hall)
    titles = [message.embeds[0]["title"] for message in hall.messages]
    assert len(titles) == len(set(titles)) == 5


async def test_only_the_host_pauses_and_nothing_moves_until_the_show_resumes(world, hall, ada, bo):
    await begin(hall, ada, per_bracket=1)
    await world.advance(16)
    assert "host" in (await bo.press(hall.board, "Pause")).private
    await ada.press(hall.board, "Pause")
    paused = hall.text
    await world.advance(600)
    assert hall.text == paused
    await ada.press(hall.board, "Resume")
    await finish(world, hall)


@pytest.mark.parametrize("pace", ["Quick", "Instant"])
async def test_the_host_changes_the_pace_in_mid_match(world, hall, ada, pace):
    await begin(hall, ada, per_bracket=2)
    await world.advance(16)
    await ada.press((await ada.press(hall.board, "Pace")).panel, pace)
    await world.advance(90 if pace == "Quick" else 0)
    assert hall.finale


async def test_a_fighter_is_kept_across_restarts_and_enters_its_weapons_bracket(world, hall, ada):
    made = await make_fighter(ada, hall, "Gladius")
    form = await ada.press(made.panel, "Name and attributes")
    await ada.submit(form, name="Tin Pot", strength="10", reach="1", speed="1")
    await world.restart()
    await begin(hall, ada, pace="instant")
    await finish(world, hall)
    seat = {"name": "Tin Pot", "weapon": "Gladius", "strength": 10, "reach": 1, "speed": 1, "bracket": "short"}
    assert (await record(hall, ada))["seats"] == [seat]


async def test_overspending_is_explained_and_the_form_comes_back_as_typed(hall, ada):
    form = await ada.press((await make_fighter(ada, hall, "Gladius")).panel, "Name and attributes")
    refused = await ada.submit(form, name="Tin Pot", strength="9", reach="9", speed="9")
    assert "allows 12" in refused.private
    assert "Tin Pot" in json.dumps((await ada.press(refused.panel, "Correct it")).form)


async def test_a_build_chosen_in_the_lobby_takes_the_seat_and_may_go_wild(hall, ada):
    await ada.slash(hall, "tournament start")
    made = await make_fighter(ada, hall, "Lance")
    await ada.choose(made.panel, "build", "Strong and long-armed")
    await ada.choose(hall.board, "bracket", "The wild bracket")
    assert "Lance 10/10/5, wild" in hall.board.text


async def test_leaving_and_joining_rolls_no_new_attributes(hall, ada, bo):
    await ada.slash(hall, "tournament start")
    rolled = set()
    for _ in range(3):
        await bo.press(hall.board, "Join")
        rolled.add(re.search(r"Bo\*\*.* (\d+/\d+/\d+)", hall.board.text)[1])
        await bo.press(hall.board, "Leave")
    assert len(rolled) == 1


async def test_brackets_grow_to_fit(hall, six):
    for member in six:
        await make_fighter(member, hall, "Staff")
    await six[0].slash(hall, "tournament start")
    for member in six[1:]:
        await member.press(hall.board, "Join")
    assert "medium 6/8" in hall.board.text


async def test_a_full_bracket_sends_a_fighter_to_the_wild_one_and_then_says_why_there_is_no_room(hall, ada, bo, cy):
    for member in (ada, bo, cy):
        await make_fighter(member, hall, "Staff")
    await ada.slash(hall, "tournament start", per_bracket=1)
    assert "wild" in (await bo.press(hall.board, "Join")).private
    assert "brackets are full" in (await cy.press(hall.board, "Join")).private


async def test_fifty_predictions_at_once_are_each_counted_once_and_redraw_once(world, hall, ada):
    crowd = world.members(*(f"Fan {nth}" for nth in range(50)))
    await begin(hall, ada, per_bracket=1)
    world.calls.clear()
    answers = await world.together(*(predict(fan, hall.board, 0) for fan in crowd))
    assert all("You back" in answer.private for answer in answers)
    await world.together(*(predict(fan, hall.board, nth % 2) for nth, fan in enumerate(crowd[:20])))
    await world.advance(3)
    assert re.findall(r"(\d+) calls", hall.board.text) == ["40", "10"]
    assert len(world.calls_to("edit edit_reply", hall)) == 1


async def test_predictions_close_with_the_match_survive_a_restart_and_are_ranked_against_the_jester(
    world, hall, ada, bo, cy
):
    await begin(hall, ada, per_bracket=1)
    early = hall.board.snapshot()
    await predict(bo, early, 0)
    await predict(cy, early, 1)
    await world.advance(16)
    assert "Too late" in (await predict(bo, early, 1)).private
    await world.restart()
    await finish(world, hall)
    assert all(name in hall.finale.text for name in ("Bo", "Cy", "The Jester"))


async def test_odds_of_typed_fighters_of_one_against_the_field_and_of_the_match_at_hand(hall, ada):
    assert "54.87%" in (await ada.slash(hall, "tournament odds", first="halberd:5,5,5", second="Lance")).private
    assert "Gladius" in (await ada.slash(hall, "tournament odds", first="Staff:9,9,3")).private
    assert "Did you mean Rapier" in (await ada.slash(hall, "tournament odds", first="Raper")).private
    await begin(hall, ada)
    assert "Ada" in (await ada.slash(hall, "tournament odds")).private


async def test_a_host_may_run_the_show_without_fighting(world, hall, ada):
    await ada.slash(hall, "tournament start", pace="instant")
    await ada.press(hall.board, "Leave")
    await ada.press(hall.board, "Start")
    await finish(world, hall)
    assert (await record(hall, ada))["seats"] == []


async def test_fighters_are_rolled_unless_asked_for_or_opened_from_the_menu(world, ada):
    rolled, asked, menu = world.channel(), world.channel(), world.channel()
    await ada.slash(rolled, "tournament start")
    await ada.slash(asked, "tournament start", fighters="built")
    await ada.press((await ada.slash(menu, "play")).panel, "Tournament")
    for place, words in ((rolled, "roll each"), (asked, "spend the same"), (menu, "spend the same")):
        await ada.press(place.board, "Start")
        assert words in (await ada.press(place.board, "Rules")).private
