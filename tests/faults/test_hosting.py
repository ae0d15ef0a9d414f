"""What an operator meets: checks, backups, upgrades, and mistakes that must each get one clear line."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.content.records import open_record
from bot.games.record import replay
from bot.sessions.live.quotas import STARTS, TABLES_A_SERVER
from bot.store.engines import files
from bot.store.engines.migrations import LATEST
from tests.chat.munchkin_table import begin, draw, mover
from tests.harness.forks import ForkedBot
from tests.harness.process import BotProcess

FIXTURES = Path(__file__).parent.parent / "fixtures"


async def test_doctor_checks_everything_creates_no_database_and_prints_the_invite_link(process, fake):
    await process.spawn("doctor")
    assert await process.wait() == 0
    assert "permissions=17901423807488" in process.log
    assert fake.token not in process.log
    assert not (process.folder / "jester.db").exists()


@pytest.mark.parametrize("command", ["run", "doctor"])
async def test_a_wrong_token_gets_one_line(process, command):
    assert "DISCORD_TOKEN" in await process.refusal(command, DISCORD_TOKEN="wrong")


@pytest.mark.parametrize(
    ("name", "said"), [("missing/jester.db", "folder does not exist"), ("notes.txt", "not a database")]
)
async def test_a_database_that_cannot_be_written_gets_one_line(process, name, said):
    (process.folder / "notes.txt").write_text("Buy turnips.\n" * 99)
    assert said in await process.refusal(JESTER_DATABASE=name)


async def test_a_database_from_a_newer_version_gets_one_line(process):
    shutil.copy(FIXTURES / "format-1.sqlite", process.folder / "jester.db")
    with closing(sqlite3.connect(process.folder / "jester.db")) as connection, connection:
        connection.execute("INSERT INTO migrations VALUES (999)")
    assert "newer Jester" in await process.refusal()


async def test_a_second_bot_is_refused_until_the_first_is_killed_and_sigterm_is_clean(process, fake):
    await process.start()
    assert "already using" in await ForkedBot(fake, process.folder).refusal()
    await process.kill()
    async with BotProcess(fake, process.folder) as again:  # The installed command, in a fresh interpreter.
        assert await again.terminate() == 0


@pytest.mark.registration
async def test_commands_are_registered_only_when_they_differ(world):
    await world.restart()
    assert world.command_puts == 1
    world.fail("get_commands", 503)
    await world.restart()
    assert world.bot.is_ready()


@pytest.mark.sqlite
async def test_a_backup_taken_in_mid_game_restores_to_that_move(world, tmp_path):
    hall, (ada, bo) = world.channel(), world.members("Ada", "Bo")
    await begin(hall, ada, bo)
    await draw(hall)
    due, database = mover(hall), Path(world.settings.database)
    files.copy(database, tmp_path / "backup.db")
    await world.stop()
    for path in tmp_path.glob("jester.db*"):
        path.unlink()
    shutil.copy(tmp_path / "backup.db", database)
    await world.start()
    await ada.slash(hall, "game show")
    assert mover(hall) is due
    assert "finds Treasure" in hall.board.text


async def test_backup_never_overwrites(process):
    shutil.copy(FIXTURES / "format-1.sqlite", process.folder / "jester.db")
    await process.spawn("backup", "copy.db")
    assert await process.wait() == 0
    assert files.inspect(process.folder / "copy.db") == 1
    await process.spawn("backup", "copy.db")
    assert await process.wait() == 2


@pytest.mark.parametrize("version", range(1, LATEST + 1))
@pytest.mark.sqlite
async def test_a_database_of_each_format_is_backed_up_migrated_and_played_on(world, tmp_path, version):
    await world.stop()
    database = tmp_path / "old.db"
    shutil.copy(FIXTURES / f"format-{version}.sqlite", database)
    halls, competing = [], []  # A competition is in its first round, so its channels have no finished game.
    with closing(sqlite3.connect(database)) as connection, connection:
        for old, ended in connection.execute("SELECT channel_id, MAX(ended_at) FROM sessions GROUP BY 1").fetchall():
            (halls if ended else competing).append(hall := world.channel())
            hall.deny("attach_files")
            connection.execute("UPDATE sessions SET channel_id = ? WHERE channel_id = ?", (-hall.id, old))
        moved = "UPDATE sessions SET guild_id = ?, channel_id = -channel_id, live_channel = NULL"
        connection.execute(moved, (world.home.id,))
        connection.execute("UPDATE sessions SET live_channel = channel_id WHERE ended_at IS NULL")
    await world.start(database=str(database), beat_seconds=0)
    assert [files.inspect(path) for path in tmp_path.glob("old.db.format-*")] == [version] * (version < LATEST)
    for hall in halls:
        watcher = world.member("Watcher")
        game, _, moves = open_record(json.loads((await watcher.slash(hall, "game export")).files[0].data))
        assert list(replay(game, moves))
        assert game.prompt() is None
        await watcher.slash(hall, "game show")
        assert "Rules" in hall.board.labels
    await world.advance_until(lambda: all(hall.finale for hall in halls), 7200)
    if competing:
        await world.advance_until(lambda: any(hall.finale for hall in competing), 7200)
    assert not any("went wrong" in hall.text for hall in halls + competing)


async def test_one_member_can_start_only_so_many_games_a_minute(world):
    (ada,) = world.members("Ada")
    for channel in [world.channel() for _ in range(STARTS)]:
        await ada.slash(channel, "munchkin start")
        await ada.press(channel.board, "Leave")
    hall = world.channel()
    assert "Try again in 60 s" in (await ada.slash(hall, "munchkin start", thread=True)).private
    assert not hall.threads
    await world.advance(60)
    assert (await ada.slash(hall, "munchkin start")).public


async def test_a_server_runs_only_so_many_games(world):
    *hosts, late = world.members(*(f"Host {nth}" for nth in range(TABLES_A_SERVER + 1)))
    await world.together(*(host.slash(world.channel(), "munchkin start") for host in hosts))
    assert "the most it may" in (await late.slash(world.channel(), "duel start")).private


async def test_a_signal_while_the_bot_is_being_imported_stops_it_cleanly(fake, tmp_path):
    hook = "lambda event, about: event == 'import' and about[0] == 'bot.client' and signal.raise_signal(signal.SIGTERM)"
    script = f"import signal, sys; from bot.cli.main import main; sys.addaudithook({hook}); sys.exit(main())"
    process = BotProcess(fake, tmp_path)
    process.command = sys.executable, "-c", script
    await process.spawn()
    try:
        assert (await process.wait(), "Traceback" in process.log) == (0, False)
    finally:
        await process.kill()
