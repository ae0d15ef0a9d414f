"""Moving between a game's Classic rules and its richer ones."""

import json
import random

import pytest

from tests.chat.munchkin_table import only


@pytest.mark.parametrize(("game", "richer"), [("munchkin", "Backstab"), ("battle", "Gauntlet")])
async def test_a_lobby_is_classic_says_what_each_ruleset_is_and_switches_in_one_click(hall, ada, bo, game, richer):
    await ada.slash(hall, f"{game} start")
    assert "**Classic:**" in hall.board.text
    assert f"**{richer}:**" in hall.board.text
    await bo.press(hall.board, "Join")
    crowded = game == "battle"
    assert "host" in (await bo.press(hall.board, "Options" if crowded else f"Switch to {richer}")).private
    controls = (await ada.press(hall.board, "Options")).message if crowded else hall.board
    await ada.press(controls, f"Switch to {richer}")
    assert richer in hall.board.embeds[0]["title"]
    assert "**Bo**" in hall.board.text
    await ada.press(hall.board, "Start")
    await ada.confirm(hall, "game stop")
    assert json.loads((await ada.slash(hall, "game export")).files[0].data)["rules"] == richer.lower()


async def test_switching_back_restores_the_hosts_deck_even_after_a_restart(world, hall, ada):
    await ada.slash(hall, "munchkin start", **only("Goblin"))
    await ada.press(hall.board, "Switch to Backstab")
    await world.restart()
    await ada.press(hall.board, "Switch to Classic")
    assert "own deck of 5 cards" in hall.board.text


@pytest.mark.parametrize(("game", "richer"), [("munchkin", "Backstab"), ("battle", "Gauntlet"), ("duel", "Showdown")])
async def test_a_finished_classic_game_offers_the_richer_rules(world, hall, ada, game, richer):
    await ada.slash(hall, f"{game} start")
    if "Start" in hall.board.labels:
        await ada.press(hall.board, "Start")
    await ada.press(await world.play_out(hall, random.Random(1)), f"Try {richer}")
    assert richer in hall.board.embeds[0]["title"]
    await ada.press(hall.board, "Start")
    assert "Start" not in hall.board.labels


async def test_a_hand_that_is_out_of_date_plays_nothing_and_is_redrawn(world, hall, ada, bo):
    await ada.slash(hall, "munchkin start", rules="backstab")
    await bo.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    await world.play_out(hall, random.Random(1), until=lambda: "Heckle" in " ".join(hall.board.labels))
    (rival,) = hall.board.mentions
    hand = (await rival.press(hall.board, "My hand")).panel
    await world.advance(21)
    move = next(one for one in hand.controls if ":move" in one["custom_id"])
    await rival.click(hand, move["custom_id"], [one["value"] for one in move.get("options", [])[:1]] or None)
    assert "nothing was played" in hand.text


async def test_a_showdown_lobby_switches_to_a_watched_duel_unless_that_would_unseat_a_member(world, hall, ada, bo):
    await ada.slash(hall, "duel challenge", opponent=bo)
    assert "**Classic:**" in hall.board.text
    assert "another member" in (await ada.press(hall.board, "Switch to Classic")).private
    await bo.press(hall.board, "Leave")
    await ada.press(hall.board, "Switch to Classic")
    await world.restart()
    assert "Try Showdown" in (await world.play_out(hall)).labels


async def test_a_new_private_card_takes_the_place_of_the_last(hall, ada, bo):
    await ada.slash(hall, "munchkin start", rules="backstab")
    await bo.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    hands = [(await member.press(hall.board, "My hand")).message for member in (ada, bo, ada)]
    assert [hand.deleted for hand in hands] == [True, False, False]
