"""A ruleset with secrets has a module here, GAME_RULES.py, whose `scramble` changes all that a viewer must not know."""

from importlib import import_module
from importlib.util import find_spec


def scrambler_of(mode):
    name = f"{__name__}.{mode.game}_{mode.rules}"
    return import_module(name).scramble if find_spec(name) else None
