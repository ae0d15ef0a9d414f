"""Every ruleset. A game's first entry is its default."""

from bot.errors import one_of
from bot.games.battle.classic import Classic as Battle
from bot.games.battle.gauntlet import Gauntlet
from bot.games.duel.classic import Classic as Duel
from bot.games.duel.showdown import Showdown
from bot.games.game import Mode
from bot.games.hub.rules import Hub
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.classic import Classic as Munchkin
from bot.games.tournament.classic import Classic as Tournament

MODES: tuple[Mode, ...] = (
    Munchkin,
    Backstab,
    Tournament,
    Battle,
    Gauntlet,
    Duel,
    Showdown,
)
GAMES = tuple(dict.fromkeys(mode.game for mode in MODES))
UNLISTED: tuple[Mode, ...] = (Hub,)
"""Rulesets that sessions are stored under, but that are no game of their own: no list offers them."""
DAILY: tuple[Mode, ...] = (Gauntlet,)
"""Rulesets with a daily run, for which a member has one table beyond their share."""


def modes_of(game: str) -> dict[str, Mode]:
    if unlisted := {mode.rules: mode for mode in UNLISTED if mode.game == game}:
        return unlisted
    game = one_of(GAMES, game, "a game")
    return {mode.rules: mode for mode in MODES if mode.game == game}


def find_mode(game: str, rules: str | None = None) -> Mode:
    modes = modes_of(game)
    return modes[one_of(modes, rules, f"a ruleset of {game}")] if rules else next(iter(modes.values()))
