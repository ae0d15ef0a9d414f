"""Fixed ways to play, which `jester simulate --policy` sets against the bots. A habit leaves the rest to the bot."""

from bot.games.autoplay import Policy
from bot.games.munchkin.backstab.moves import offer


def _always(move: str) -> Policy:
    return lambda game, seat, _: move if move in game.moves(seat) else game.bot_move(seat)


def _never(verb: str) -> Policy:
    return lambda game, seat, _: game.best_of(seat, [move for move in game.moves(seat) if not move.startswith(verb)])


HABITS = {
    "always-help": _always(offer("coins")),
    "always-gouge": _always(offer("level")),
    "always-free": _always(offer("free")),
    "always-heckle": _always("heckle"),
    "never-team": _never("team"),
    "never-flee": _never("flee"),
    "never-buy": _never("buy"),
}
