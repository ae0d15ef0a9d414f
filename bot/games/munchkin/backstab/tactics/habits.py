"""Fixed ways to play, which `jester simulate --policy` sets against the bots. A habit leaves the rest to the bot."""

from bot.games.autoplay import Policy
from bot.games.dice import Dice
from bot.games.game import AnyGame
from bot.games.munchkin.backstab.doors import HIDDEN, OPEN, at_boss
from bot.games.munchkin.backstab.moves import offer


def _always(move: str) -> Policy:
    return lambda game, seat, _: move if move in game.moves(seat) else game.bot_move(seat)


def _never(*verbs: str) -> Policy:
    return lambda game, seat, _: game.best_of(seat, [move for move in game.moves(seat) if not move.startswith(verbs)])


def _hidden(game: AnyGame, seat: int, dice: Dice) -> str:
    """Leave the last level's door to the bot, since a hero who never meets the boss cannot win."""
    return game.bot_move(seat) if at_boss(game.view(seat), seat) else _always(HIDDEN)(game, seat, dice)


def _counter(game: AnyGame, seat: int, _: Dice) -> str:
    moves = game.moves(seat)
    return game.best_of(seat, [move for move in moves if move.startswith("counter")] or moves)


HABITS = {
    "always-open": _always(OPEN),
    "always-hidden": _hidden,
    "always-counter": _counter,
    "never-counter": _never("counter"),
    "always-help": _always(offer("coins")),
    "always-gouge": _always(offer("level")),
    "always-free": _always(offer("free")),
    "always-heckle": _always("heckle"),
    "never-team": _never("team", "counter"),
    "never-flee": _never("flee"),
    "never-buy": _never("buy"),
}
