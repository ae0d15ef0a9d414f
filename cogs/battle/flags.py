"""The battle's flags for `jester simulate`."""

from pathlib import Path

from bot.content.arguments import PATH, user_file
from bot.content.battle.setup import MOST_BYTES, read_setup
from bot.content.shipped import content_of
from bot.errors import one_of
from bot.games.battle.classic import Classic
from bot.games.battle.gauntlet import Gauntlet, Options
from bot.games.registry import Flag


def _from_file(path: Path) -> object:
    with user_file(path, MOST_BYTES, "set-up file") as data:
        return read_setup(data, content_of(Classic).combat)


def _ready_made(name: str) -> object:
    presets = content_of(Classic).presets
    return presets[one_of(presets, name, "a set-up")]


def _with_twist(name: str) -> object:
    content = content_of(Gauntlet)
    return Options(content.party, draw=f"/{one_of([one.name for one in content.twists], name, 'a twist')}")


FILE = Flag("--file", PATH, "A battle set-up file.", _from_file)
SETUP = Flag("--setup", str, "A ready-made battle set-up: default or hard.", _ready_made)
TWIST = Flag("--twist", str, "The Gauntlet's twist; left out, each run draws one.", _with_twist)
