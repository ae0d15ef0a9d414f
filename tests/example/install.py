"""Adds the example to the registry for the length of a test. A real game has a line in bot/client.py instead."""

import shutil
from pathlib import Path

from bot.content import shipped
from bot.games.registry import RULESETS
from tests.example.bot.games.noughts.classic import Noughts
from tests.example.cogs.noughts import PLUGIN

FOLDER = Path(__file__).parent


def install(monkeypatch, tmp_path):
    for source in (shipped.FOLDER, FOLDER / "data"):
        shutil.copytree(source, tmp_path / "data", dirs_exist_ok=True)
    monkeypatch.setattr(shipped, "FOLDER", tmp_path / "data")
    monkeypatch.setitem(RULESETS, Noughts, PLUGIN.rulesets[0])
