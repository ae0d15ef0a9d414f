"""A fixture for tests that need games to have been played, and are not about their length or their pictures."""

import io
from functools import cache

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.content import shipped
from bot.render.cards import Drawing
from cogs.progress.album.catalogue import collectibles

_whole = shipped._content


@cache
def _shortened(name, shape):
    content = _whole(name, shape)
    if name == "duel/showdown.toml":  # Three won turns, which is also what Mind Reader takes.
        return replace(content, champions={key: replace(one, hp=11) for key, one in content.champions.items()})
    if name == "battle/gauntlet.toml":
        return replace(content, stages=content.stages[:2])
    return content


@cache
def _blank():
    Image.new("RGB", (8, 8)).save(png := io.BytesIO(), "PNG")
    return png.getvalue()


@pytest.fixture(autouse=True)
def quick_games(monkeypatch):
    """Shorten Showdowns and Gauntlets, and draw every picture blank."""
    collectibles()  # The album is worked out once, and later tests need the whole of it.
    monkeypatch.setattr(shipped, "_content", _shortened)
    monkeypatch.setattr(Drawing, "__call__", lambda _: _blank())
