"""Showdown in a channel."""

import random

import pytest

from bot.content.shipped import lines_of
from bot.render.duel.showdown import LOCK
from bot.render.text import INDENT
from tests.harness.autoplay import take_turn


@pytest.fixture
async def duel(hall, ada, bo):
    await ada.slash(hall, "duel challenge", opponent=bo)
    await bo.press(hall.board, "Join")
    await ada.choose(hall.board, "champion", "Witch")
    await bo.choose(hall.board, "champion", "Orc")
    await ada.press(hall.board, "Start")


async def test_only_the_challenged_member_may_accept(hall, ada, bo, cy):
    await ada.slash(hall, "duel challenge", opponent=bo)
    assert (await cy.press(hall.board, "Join")).private
    assert "1 of 2" in hall.board.text
    await bo.press(hall.board, "Join")
    assert "2 of 2" in hall.board.text


async def test_nobody_challenges_themselves_or_another_bot(hall, ada, bo):
    bo.bot = True
    assert "yourself" in (await ada.slash(hall, "duel challenge", opponent=ada)).private
    assert "Other bots" in (await ada.slash(hall, "duel challenge", opponent=bo)).private
    assert hall.boards == []


@pytest.mark.parametrize("move", ["Strike", "Guard"])
async def test_a_choice_is_confirmed_in_private_and_the_board_says_only_that_it_is_made(duel, world, hall, ada, move):
    before, controls = hall.board.embeds[-1]["description"], hall.board.controls
    assert move in (await ada.press(hall.board, move)).private
    await world.advance(2)
    after = hall.board.embeds[-1]["description"]
    assert after.count("✅") == 1
    assert after.replace("✅", "💭") == before
    assert hall.board.controls == controls


async def test_both_moves_are_revealed_together_and_the_beaten_one_is_refused(duel, world, hall, ada, bo):
    await ada.press(hall.board, "Strike")
    assert "you chose **🛡️ Guard**" in (await bo.press(hall.board, "Guard")).private
    await world.advance(2)
    assert "Bo's 🛡️ Guard beats Ada's ⚔️ Strike" in hall.board.text
    assert f"\n{INDENT}Ada takes **2**." in hall.board.text
    assert "Strike is locked" in hall.board.text
    assert "👑 **Bo**" in hall.board.text
    assert "beaten last turn" in (await ada.press(hall.board, "Strike")).private


async def test_a_challenge_to_nobody_is_played_out_against_a_bot(world, hall, ada):
    await ada.slash(hall, "duel challenge")
    assert "2 of 2" in hall.board.text
    await ada.press(hall.board, "Start")
    chance = random.Random(0)
    for _ in range(60):
        await take_turn(hall.board, chance)
        await world.advance(2)
    assert "wins on turn" in hall.finale.text
    assert len(hall.finale.files) == 1
    assert hall.text.count(LOCK) == 1


async def test_against_a_bot_the_buttons_carry_the_damage(hall, ada):
    await ada.slash(hall, "duel challenge")
    await ada.choose(hall.board, "champion", "Witch")
    await ada.press(hall.board, "Start")
    assert hall.board.labels[:3] == ["Strike 5", "Guard 3", "Ability 7"]


async def test_details_give_the_traits_and_count_only_revealed_moves(duel, world, hall, ada, bo, cy):
    await ada.press(hall.board, "Strike")
    await bo.press(hall.board, "Strike")
    await world.advance(2)
    await ada.press(hall.board, "Guard")
    details = (await cy.press(hall.board, "Details")).private
    assert "Hex drains 1 HP" in details
    assert details.count("Strike ×1, 🛡️ Guard ×0") == 2


async def test_the_table_warns_only_once_a_fall_is_possible_and_the_jester_notices_ties(duel, world, hall, ada, bo):
    for _ in range(5):
        assert "could fall" not in hall.board.text
        await ada.press(hall.board, "Strike")
        await bo.press(hall.board, "Strike")
        await world.advance(2)
    assert "Either could fall" in hall.board.text
    assert any(line in hall.text for line in lines_of("showdown")["like_minds"])
