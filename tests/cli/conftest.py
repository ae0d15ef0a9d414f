import sys
from typing import NamedTuple

import pytest

from bot.cli.main import main


class Ran(NamedTuple):
    status: int
    out: str
    error: str


@pytest.fixture
def jester(tmp_path, monkeypatch, capsys):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["jester", *map(str, args)])
        return Ran(main(), *capsys.readouterr())

    return run
