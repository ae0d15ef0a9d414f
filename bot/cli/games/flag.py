"""A flag of `jester simulate` that belongs to one ruleset."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.games.game import Mode


class Flag(NamedTuple):
    """`options` turns the flag's value into all of the ruleset's options, so only one flag may be given."""

    name: str
    type: Any
    help: str
    mode: Mode
    options: Callable[[Any], object]
