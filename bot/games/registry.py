"""The rulesets that the plugins have brought, in the order of menus. A game's first is its default."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from bot.errors import one_of
from bot.games.chances.forecaster import Forecaster
from bot.games.game import Mode

L = TypeVar("L")


class Flag(NamedTuple):
    """A flag of `jester simulate`. `options` turns its value into all of the options, so only one may be given."""

    name: str
    type: Any
    help: str
    options: Callable[[Any], object]


@dataclass(frozen=True)
class Ruleset(Generic[L]):
    """All that shared code knows of a ruleset. `look` is a `bot.render.look.Look`, which rules may not import.

    With `chances`, it can be watched. One that is not `listed` is no game of its own, and no menu offers it.
    A member may host one table of a `daily` ruleset beyond their share.
    """

    rules: Mode
    look: L
    chances: type[Forecaster[Any]] | None = None
    flags: Sequence[Flag] = ()
    listed: bool = True
    daily: bool = False


RULESETS: dict[Mode, Ruleset[Any]] = {}


def listed_modes() -> list[Mode]:
    return [mode for mode, ruleset in RULESETS.items() if ruleset.listed]


def listed_games() -> list[str]:
    return [*dict.fromkeys(mode.game for mode in listed_modes())]


def modes_of(game: str) -> dict[str, Mode]:
    """Return a game's rulesets by name. The game's name may be as a user typed it."""
    if all(mode.game != game for mode in RULESETS):
        game = one_of(listed_games(), game, "a game")
    return {mode.rules: mode for mode in RULESETS if mode.game == game}


def find_mode(game: str, rules: str | None = None) -> Mode:
    modes = modes_of(game)
    return modes[one_of(modes, rules, f"a ruleset of {game}")] if rules else next(iter(modes.values()))
