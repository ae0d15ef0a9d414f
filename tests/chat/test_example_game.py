"""The example game, installed as a plugin and played through the cogs into the league."""

import json

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from bot.cli.replay import replay
from bot.cli.simulate import simulate
from bot.client import PLUGINS
from bot.games import registry
from tests.example.bot.games.noughts.classic import Noughts
from tests.example.bot.render.noughts.classic import LOOK
from tests.example.cogs.noughts import PLUGIN
from tests.example.install import install

WIN, DRAW = "1 4 2 5 3", "1 2 3 5 4 6 8 7 9"


@pytest.fixture(autouse=True)
async def installed(world, monkeypatch, tmp_path):
    install(monkeypatch, tmp_path)
    monkeypatch.setattr("bot.sessions.live.quotas.Quotas.check", lambda *_: None)
    world.bot_options["plugins"] = (*PLUGINS, PLUGIN)
    await world.restart()


@pytest.fixture(autouse=True)
def host_moves_first(monkeypatch):
    monkeypatch.setattr(Noughts.seating, "arrange", lambda self, picks, _: (self.options, [*enumerate(picks)]))


async def begin(hall, host, guest):
    await host.slash(hall, "noughts start")
    await guest.press(hall.board, "Join")
    await host.press(hall.board, "Start")


async def take(hall, squares):
    for square in squares.split():
        (due,) = hall.board.mentions
        await due.press(hall.board, square)


async def play(hall, host, guest, squares):
    await begin(hall, host, guest)
    await take(hall, squares)
    return hall.finale.text


async def test_a_win_is_rated_and_ranked_on_the_games_own_leaderboard(hall, ada, bo):
    finale = await play(hall, ada, bo, WIN)
    assert "**Ada** wins." in finale
    assert "Ada · **1053** (+53)\nBo · **947** (−53)" in finale
    page = await bo.slash(hall, "leaderboard")
    await bo.choose(page.panel, "Another board", "Noughts")
    assert "🥇 Ada · **1053**" in page.private


async def test_a_draw_is_shown_as_a_draw_and_ends_no_streak(hall, ada, bo):
    for _ in range(2):
        await play(hall, ada, bo, WIN)
    assert "It is a draw." in await play(hall, ada, bo, DRAW)
    profile = (await ada.slash(hall, "profile")).private
    assert "2 in a row" in profile
    assert "**Noughts** · won 2 and drew 1 of 3" in profile
    assert "Noughts (draw), Noughts (won)" in profile
    assert "won 0 and drew 1 of 3 games" in (await bo.slash(hall, "leaderboard")).private


async def test_jack_of_all_trades_takes_the_four_games_that_it_names(world, hall, ada):
    earned = []
    for command in ("munchkin start", "tournament start", "battle start", "duel challenge"):
        await ada.slash(hall, command, **{"pace": "instant"} if command == "tournament start" else {})
        await ada.press(hall.board, "Start")
        earned.append("**Jack of All Trades** · Ada" in (await world.play_out(hall)).text)
    assert earned == [False, False, False, True]


async def test_play_opens_a_lobby_of_bare_names_and_a_bot_takes_the_free_seat(world, hall, ada):
    await ada.press((await ada.slash(hall, "play")).panel, "Noughts")
    assert "👑 **Ada**\n" in hall.board.text
    await ada.press(hall.board, "Start")
    assert "🤖" in hall.board.text
    assert "Rematch" in (await world.play_out(hall)).labels


async def test_the_commands_option_reaches_the_board_and_the_rules(hall, ada):
    await ada.slash(hall, "noughts start", size=4)
    await ada.press(hall.board, "Start")
    assert "16" in hall.board.labels
    assert "4 in a row" in (await ada.press(hall.board, "Rules")).private


async def test_a_game_outlives_a_crash_and_its_record_replays(world, hall, ada, bo, tmp_path):
    await begin(hall, ada, bo)
    await take(hall, "1 4 2")
    await world.crash()
    await take(hall, "5 3")
    (record,) = (await bo.slash(hall, "game export")).files
    (tmp_path / "record.json").write_bytes(record.data)
    result = json.loads(CliRunner().invoke(replay, [str(tmp_path / "record.json"), "--json"]).stdout)
    assert result == {"finished": True, "winner": "Ada", "squares": [0, 0, 0, 1, 1, None, None, None, None]}


async def test_simulate_counts_wins_and_draws():
    summary = json.loads(CliRunner().invoke(simulate, ["noughts", "--games", "40", "--seed", "1", "--json"]).stdout)
    assert summary["wins"].keys() == {"Crosses", "Noughts"}
    assert 0 < summary["draws"] == 40 - sum(summary["seat_wins"])


async def test_help_lists_the_command_and_teaches_the_rules(hall, ada):
    page = await ada.slash(hall, "help")
    assert "/noughts start" in page.private
    await ada.choose(page.panel, "rules", "Noughts: Classic")
    assert "A full grid with no line is a draw." in page.private


async def test_a_sixth_game_starts_another_row_of_play(hall, ada, monkeypatch):
    class Sixth(Noughts):
        game = "sixth"

    monkeypatch.setitem(registry.RULESETS, Sixth, registry.Ruleset(Sixth, replace(LOOK, title="Sixth")))
    door = (await ada.slash(hall, "play")).panel
    assert len(set(door.labels) - {"Notify me", "Quests"}) == len(registry.listed_modes())
    assert [len(row["components"]) for row in door.components] == [3, 5, 1, 2]
    assert door.labels[-3:] == ["Sixth", "Notify me", "Quests"]
