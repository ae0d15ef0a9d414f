"""The tip that comes with a member's first game of a ruleset."""

import json

import pytest
from msgspec.structs import replace

from bot.games.registry import RULESETS
from tests.chat.munchkin_table import begin, draw, gather, only


@pytest.fixture(autouse=True)
def known_tips(monkeypatch):
    def look_of(mode):
        return replace(RULESETS[mode].look, tip=f"Tip for {mode.game} {mode.rules}.")

    monkeypatch.setattr("cogs.play.cards.look_of", look_of)
    monkeypatch.setattr("cogs.play.tips.look_of", look_of)


async def test_whoever_opens_or_joins_is_told_once_in_any_server_and_across_restarts(world, hall, ada, bo, cy):
    for told in (True, False):
        opened = await ada.slash(hall, "munchkin start")
        assert opened.original is hall.board
        answers = [opened, await bo.press(hall.board, "Join"), await cy.choose(hall.board, "class", "Wizard")]
        assert ["Tip for munchkin classic" in one.private for one in answers] == [told] * 3
        assert "Tip for" not in hall.text
        await world.restart()
        hall = world.guild().channel()


async def test_an_onlooker_who_presses_rematch_is_told(world, hall, ada, bo, cy):
    await begin(hall, ada, bo, card="Dragon")
    assert "Tip for" not in (await cy.press(hall.board, "Rules")).private
    assert "Tip for" in (await cy.press(await world.play_out(hall), "Rematch")).private


async def test_a_switch_of_rules_brings_their_tip_with_each_players_next_click(hall, ada, bo):
    await gather(hall, ada, bo)
    assert "Tip for munchkin backstab" in (await ada.press(hall.board, "Backstab")).private
    assert not (await bo.press(hall.board, "Change name")).private
    first = await bo.press(hall.board, "Rules")
    await bo.press(hall.board, "Rules")
    assert "Tip for munchkin backstab" in first.private


async def test_it_outlasts_later_private_answers_and_goes_as_the_game_starts(hall, ada, bo):
    await gather(hall, ada)
    joined = await bo.press(hall.board, "Join")
    for label in ("Join", "Rules", "Start"):
        await bo.press(hall.board, label)
    assert "Tip for" in joined.private
    await ada.press(hall.board, "Start")
    await hall.fake.advance_until(lambda: "Tip for" not in joined.private)
    assert "Tip for" not in joined.private


async def test_a_move_does_not_look_for_it(hall, ada, monkeypatch):
    await gather(hall, ada, **only("Treasure"))
    monkeypatch.delattr("cogs.play.store.given")  # Any use would be logged as an error, which fails the test.
    await ada.press(hall.board, "Start")
    await hall.fake.advance_until(lambda: hall.board.mentions)
    await draw(hall)
    assert "Treasure" in hall.text


async def test_it_is_exported_and_erased(world, hall, ada):
    await gather(hall, ada)
    held = json.loads((await ada.slash(hall, "privacy export")).files[0].data)["data"]["tips"]["rows"]
    assert [row["ruleset"] for row in held] == ["munchkin/classic"]
    await ada.press((await ada.slash(hall, "privacy delete")).panel, "Delete my data")
    assert "Tip for" in (await ada.slash(world.channel(), "munchkin start")).private


async def test_a_lobbys_tip_that_arrives_after_the_start_does_not_move_the_board(world, hall, ada, bo):
    await gather(hall, ada, **only("Treasure"))
    lobby, slow = hall.board, world.hold("followup")
    await bo.press(lobby, "Join")
    await ada.press(lobby, "Start")
    slow.release()
    await world.settle()
    assert slow.hits == 1
    assert not lobby.deleted
    assert not world.calls_to("send")
