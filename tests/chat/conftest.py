"""A channel, six members, and tables whose dice are the same on every run."""

import random
from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def fixed_seeds(monkeypatch):
    rng = random.Random(1)
    source = SimpleNamespace(randbits=rng.getrandbits, token_hex=lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr("bot.sessions.opening.secrets", source)


@pytest.fixture
def hall(world):
    return world.channel()


@pytest.fixture
def six(world):
    return world.members("Ada", "Bo", "Cy", "Di", "Eli", "Flo")


@pytest.fixture
def ada(six):
    return six[0]


@pytest.fixture
def bo(six):
    return six[1]


@pytest.fixture
def cy(six):
    return six[2]


@pytest.fixture
def mod(world):
    return world.moderator()
