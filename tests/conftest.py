"""Fixtures for tests that go through Discord."""

import asyncio
import gc
import os
import secrets
import shutil
import sys

import pytest

from bot.chat.transport import payloads
from bot.store.database import Database
from tests.harness import drawing
from tests.harness.forks import ForkedBot
from tests.harness.server import FakeDiscord
from tests.harness.world import World

POSTGRESQL = os.environ.get("TEST_POSTGRESQL_URL")
MEMORY_DISK = "/dev/shm"


def pytest_configure(config):
    gc.disable()  # Until collection ends, nearly all that is made is kept.
    # Without cached bytecode, each worker and each child process compiles the whole project again.
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if os.access(MEMORY_DISK, os.W_OK) and shutil.disk_usage(MEMORY_DISK).free > 2**30:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY_DISK)  # Every commit waits for its disk.
    config.addinivalue_line("markers", "settings(**values): the settings with which `world` starts the bot")
    config.addinivalue_line("markers", "sqlite: `world` needs a SQLite file, because the test looks into it")
    config.addinivalue_line("markers", "registration: `world` has no commands until its bot registers them")
    config.addinivalue_line("markers", "pictures: `world` draws every picture, and reuses none of the same layout")
    config.addinivalue_line("markers", "sampling: `make bench` runs the test again, with its large sample")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests spend time waiting on a child process or a disk."""
    return min((os.cpu_count() or 1) + 1, 8)


def pytest_collection_finish():
    """Keep the collector from walking every imported module again and again."""
    gc.freeze()
    gc.set_threshold(200_000)
    gc.enable()


def pytest_runtest_logfinish():
    """Collect between tests, when a whole world is garbage, and never walk again what outlives its test."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def unscreened_days():
    """Skip the Gauntlet's screening, which takes seconds, and its daily alarm, with which no bot is ever idle."""
    from bot.content.shipped import content_of
    from bot.games.battle.daily import twist_of_day
    from bot.games.battle.gauntlet import Gauntlet

    def first_draw(day):
        return f"route/{twist_of_day(content_of(Gauntlet), day).name}"

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("cogs.daily.routes._screen", first_draw)
        patch.setattr("cogs.daily.post.start_screening", lambda house: None)
        yield


def _fail_on(complaints):
    if complaints:
        pytest.fail("\n".join(complaints), pytrace=False)


@pytest.fixture
async def postgresql():
    """The URL of an empty PostgreSQL database."""
    if not POSTGRESQL:
        pytest.skip("needs TEST_POSTGRESQL_URL; run under .ci/postgresql")
    import asyncpg

    name, server = f"jester_test_{secrets.token_hex(6)}", await asyncpg.connect(POSTGRESQL)
    await server.execute(f"CREATE DATABASE {name}")
    yield f"{POSTGRESQL.rpartition('/')[0]}/{name}"
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """A place for a new database, on each engine in turn."""
    return request.getfixturevalue("postgresql") if request.param == "postgresql" else str(tmp_path / "jester.db")


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """An empty SQLite database of the present format, which is quicker to copy than to make."""

    async def migrate():
        async with Database(str(path)):
            pass

    path = tmp_path_factory.mktemp("migrated") / "jester.db"
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(migrate())
    return path


@pytest.fixture(scope="session")
def usual_commands(tmp_path_factory, migrated_file, unscreened_days):
    """The commands as the bot registers them. Translating and sending them is over half of a start."""

    async def register():
        async with World(shutil.copy(migrated_file, tmp_path_factory.mktemp("commands"))) as world:
            _fail_on(world.complaints())
            return world.commands[None]

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(register())


@pytest.fixture
def world_database(request, tmp_path, migrated_file):
    if POSTGRESQL and not request.node.get_closest_marker("sqlite"):
        return request.getfixturevalue("postgresql")
    return shutil.copy(migrated_file, tmp_path / "jester.db")


@pytest.fixture
def drawing_in_process(request):
    draw = drawing.draw if request.node.get_closest_marker("pictures") else drawing.draw_or_reuse
    with pytest.MonkeyPatch.context() as patch:  # Not `monkeypatch`, which some tests undo.
        patch.setattr(payloads._DRAWING._process, "call", draw)
        yield


@pytest.fixture
async def world(request, world_database, unscreened_days, usual_commands, drawing_in_process):
    """The real bot in this process, connected to a fake Discord, on a clock that the test moves.

    It is on PostgreSQL when there is a server to be had.
    """
    marks = reversed(list(request.node.iter_markers("settings")))
    settings = {name: value for mark in marks for name, value in mark.kwargs.items()}
    commands = None if request.node.get_closest_marker("registration") else usual_commands
    async with World(commands=commands, **{"database": world_database} | settings) as world:
        yield world
    _fail_on(world.complaints())


@pytest.fixture
async def fake():
    """A fake Discord on the real clock, with no bot."""
    async with FakeDiscord() as fake:
        yield fake
    _fail_on(fake.complaints())


@pytest.fixture
async def process(fake, tmp_path):
    """A `jester run` that is ready to be started against `fake`, and is killed when the test ends."""
    process = ForkedBot(fake, tmp_path)
    yield process
    await process.kill()
