"""/play and /help."""

import re

import pytest

from bot.store import sessions
from tests.chat.munchkin_table import begin, gather
from tests.phone import height


def rows(message):
    return [[button["label"] for button in row["components"]] for row in message.components]


async def test_the_games_with_decisions_lead_and_the_classics_follow(hall, ada):
    door = (await ada.slash(hall, "play")).panel
    assert rows(door)[:2] == [["Backstab", "Showdown", "Gauntlet"], ["Munchkin", "Tournament", "Duel", "Battle"]]


@pytest.mark.parametrize(("name", "seats"), [("Backstab", 4), ("Showdown", 2), ("Gauntlet", 4)])
async def test_alone_each_is_two_clicks_from_a_first_move(world, hall, ada, name, seats):
    await ada.press((await ada.slash(hall, "play")).panel, name)
    await ada.press(hall.board, "Start")
    await world.advance_until(lambda: hall.board.mentions == [ada], seconds=30)
    assert len(world.bot.house.tables.by_channel[hall.id].session.picks) == seats


async def test_each_leading_game_says_for_how_many_and_how_long(hall, ada):
    door = (await ada.slash(hall, "play")).private
    assert re.findall(r"\*\*(\w+)\*\* · for \d–\d · \d+ min$", door, re.MULTILINE) == [
        "Backstab",
        "Showdown",
        "Gauntlet",
    ]


async def test_friends_get_no_bots_that_they_did_not_ask_for(world, hall, ada, bo):
    await gather(hall, ada, bo, rules="backstab")
    await ada.press(hall.board, "Start")
    assert sorted(world.bot.house.tables.by_channel[hall.id].session.names()) == ["Ada", "Bo"]


async def test_a_servers_choice_leads_and_an_old_button_still_opens_it(world, hall, ada):
    await world.moderator().slash(hall, "settings rules", default="Duel: Showdown")
    door = (await ada.slash(hall, "play")).panel
    assert rows(door)[0] == ["Showdown", "Backstab", "Gauntlet"]
    await ada.click(door, "j1:0:0:play:duel")
    assert world.bot.house.tables.by_channel[hall.id].session.mode.rules == "showdown"


async def test_in_a_busy_channel_the_same_click_opens_a_thread(world, hall, ada, bo):
    await gather(hall, ada)
    door = (await bo.slash(hall, "play")).panel
    assert "in a thread" in door.content
    assert "Come and play" in (await bo.press(door, "Backstab")).public
    assert len(world.bot.house.tables.by_channel) == 2


async def test_a_second_click_does_not_open_a_second_table(world, hall, ada):
    door = (await ada.slash(hall, "play")).panel
    await ada.press(door, "Backstab")
    assert "already has a game" in (await ada.press(door, "Backstab")).private
    assert len(world.bot.house.tables.by_channel) == 1


async def test_tables_that_wait_come_first_and_others_games_are_not_loaded(world, hall, ada, bo, cy, monkeypatch):
    due, other = await begin(hall, ada, bo)
    challenge, others = world.channel(), [world.channel() for _ in range(5)]
    await cy.slash(challenge, "duel challenge", opponent=due)
    for channel in others:
        await begin(channel, *world.members("Host", "Guest"))
    await world.restart()
    loaded, load = [], sessions.load
    monkeypatch.setattr(sessions, "load", lambda database, one: loaded.append(one) or load(database, one))
    door = (await due.slash(others[0], "play")).panel
    waiting, rest = door.text.split("Waiting for you")[1].split("Live in this server")
    assert waiting.index(f"[Your move]({hall.board.url})") < waiting.index(f"[Invited]({challenge.board.url})")
    assert others[-1].board.url in rest
    assert "and 2 more" in rest
    assert set(loaded) <= {world.bot.house.tables.by_channel[one.id].id for one in (hall, challenge)}
    assert height(door.payload()) <= 640
    theirs = (await other.slash(hall, "play")).private
    assert "Waiting for you" not in theirs
    assert f"[Your seat]({hall.board.url})" in theirs


async def test_help_fits_a_phone_and_credits_the_art(hall, ada):
    page = (await ada.slash(hall, "help")).panel
    assert height(page.payload()) <= 640
    assert "OpenMoji" in page.text
    assert "CC BY-SA 4.0" in page.text


async def test_the_command_still_gives_a_lone_player_one_bot(world, hall, ada):
    await ada.slash(hall, "munchkin start", rules="backstab")
    await ada.press(hall.board, "Start")
    assert len(world.bot.house.tables.here(hall.id).session.picks) == 2


@pytest.mark.settings(privacy_url="https://example.org/privacy", support_url="https://example.org/help")
async def test_help_links_to_the_operators_policy_and_support(hall, ada):
    page = (await ada.slash(hall, "help")).panel
    assert "[Privacy policy](https://example.org/privacy) · [Support](https://example.org/help)" in page.text
    assert height(page.payload()) <= 640
