"""Each ruleset in turn, with dice that are the same on every run."""

import random
from types import SimpleNamespace

import pytest

from tests.faults.night import Night
from tests.faults.tables import SHORT, STARTS, Game


@pytest.fixture
def game(request, world, monkeypatch):
    rng = random.Random(1)
    source = SimpleNamespace(randbits=rng.getrandbits, token_hex=lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr("bot.sessions.opening.secrets", source)
    # Drawing is most of a trial's time, and none of these trials looks at a picture.
    channel = world.channel()
    channel.deny("attach_files")
    return Game(world, (STARTS | {"short": SHORT})[getattr(request, "param", "munchkin")], channel)


@pytest.fixture
def night(world, game):
    return Night(world, game.channel)
