"""/play, /help, Rules and /game."""

import json

import pytest

from tests.chat.munchkin_table import begin, draw, gather, only


async def test_play_links_to_the_tables_that_the_member_can_see(world, hall, ada, bo):
    hidden, abroad = world.channel("staff"), world.guild().channel()
    hidden.deny("view_channel", member=bo)
    for channel in (hall, hidden, abroad):
        await gather(channel, ada)
    door = (await bo.slash(world.channel("porch"), "play")).private
    assert [channel.board.url in door for channel in (hall, hidden, abroad)] == [True, False, False]


async def test_help_lists_the_commands_and_turns_to_a_games_rules(hall, ada):
    page = await ada.slash(hall, "help")
    assert all(command in page.private for command in ("/play", "/munchkin start", "/game leave"))
    await ada.choose(page.panel, "rules", "Munchkin: Classic")
    assert "Level 10 wins" in page.private
    assert hall.messages == []


async def test_rules_privately_describes_this_tables_deck_and_ties(hall, ada, bo):
    await gather(hall, ada, ties="player", **only("Dragon"))
    rules = (await bo.press(hall.board, "Rules")).private
    assert "**Dragon** ×5" in rules
    assert "tie goes to the player" in rules


@pytest.mark.parametrize("command", ["show", "log", "export", "leave", "stop"])
async def test_with_no_game_a_game_command_points_to_play(hall, ada, command):
    assert "/play" in (await ada.slash(hall, f"game {command}")).private
    assert hall.messages == []


async def test_log_tells_the_live_game_and_then_the_last_one(hall, ada, bo):
    await begin(hall, ada, bo)
    await draw(hall, 3)
    (live,) = (await bo.slash(hall, "game log")).files
    assert live.name.endswith(".txt")
    assert live.text.count("finds Treasure") == 3
    await ada.confirm(hall, "game stop")
    assert (await bo.slash(hall, "game log")).files[0].text.startswith(live.text)


async def test_export_keeps_the_seed_secret_until_the_game_is_over(world, hall, ada, bo):
    await begin(hall, ada, bo, card="Dragon")
    assert (await ada.slash(hall, "game export")).files == []
    await world.play_out(hall)
    (file,) = (await ada.slash(hall, "game export")).files
    record = json.loads(file.text)
    assert record["moves"] == [[0, "draw"], [1, "draw"]]
    assert {"seed", "version", "content"} <= record.keys()


async def test_a_watcher_has_nothing_to_leave(hall, ada, bo, cy):
    await begin(hall, ada, bo)
    assert "no seat" in (await cy.slash(hall, "game leave")).private


async def test_only_the_host_or_a_moderator_stops_a_game(world, hall, ada, bo):
    for stopper in (ada, world.moderator()):
        first, _ = await begin(hall, ada, bo)
        board = hall.board.snapshot()
        assert "Only the host" in (await bo.slash(hall, "game stop")).private
        await stopper.confirm(hall, "game stop")
        assert hall.board is None
        assert "stopped" in hall.finale.text
        assert "over" in (await first.press(board, "Draw")).private


async def test_a_missing_permission_is_named_before_a_table_opens(hall, ada):
    hall.deny("embed_links")
    assert "Embed Links" in (await ada.slash(hall, "munchkin start")).private
    assert hall.messages == []
