"""Fixtures for tests that go through Discord; the harness is imported late, so that other tests start quickly."""

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "settings(**values): the settings with which `world` starts the bot")


def _fail_on(complaints):
    if complaints:
        pytest.fail("\n".join(complaints), pytrace=False)


@pytest.fixture
async def world(request, tmp_path):
    """The real bot in this process, connected to a fake Discord, on a clock that the test moves."""
    from tests.harness.world import World

    marks = reversed(list(request.node.iter_markers("settings")))
    settings = {name: value for mark in marks for name, value in mark.kwargs.items()}
    async with World(**{"database": tmp_path / "jester.db"} | settings) as world:
        yield world
    _fail_on(world.complaints())


@pytest.fixture
async def fake():
    """A fake Discord on the real clock, with no bot."""
    from tests.harness.server import FakeDiscord

    async with FakeDiscord() as fake:
        yield fake
    _fail_on(fake.complaints())


@pytest.fixture
async def process(fake, tmp_path):
    """A `jester run` that is ready to be started against `fake`, and is killed when the test ends."""
    from tests.harness.process import BotProcess

    process = BotProcess(fake, tmp_path)
    yield process
    await process.kill()
