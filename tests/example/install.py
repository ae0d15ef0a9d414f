"""Adds the example to the registries for the length of a test. A real game has a line in each instead."""

import shutil
from pathlib import Path

from bot.content import shipped
from bot.games import registry
from bot.render.registry import LOOKS
from tests.example.bot.games.noughts.classic import Noughts
from tests.example.bot.render.noughts.classic import LOOK

FOLDER = Path(__file__).parent


def install(monkeypatch, tmp_path):
    for source in (shipped.FOLDER, FOLDER / "data"):
        shutil.copytree(source, tmp_path / "data", dirs_exist_ok=True)
    monkeypatch.setattr(shipped, "FOLDER", tmp_path / "data")
    register(monkeypatch, Noughts, LOOK)


def register(monkeypatch, mode, look):
    monkeypatch.setattr(registry, "MODES", (*registry.MODES, mode))
    monkeypatch.setattr(registry, "GAMES", (*registry.GAMES, mode.game))
    monkeypatch.setitem(LOOKS, mode, look)
