"""Munchkin's flag for `jester simulate`."""

from pathlib import Path

from bot.content.arguments import PATH, user_file
from bot.content.munchkin.deck import MOST_BYTES, read_deck
from bot.content.shipped import content_of
from bot.games.munchkin.cards import Options
from bot.games.munchkin.classic import Classic
from bot.games.registry import Flag


def _with_deck(path: Path) -> Options:
    with user_file(path, MOST_BYTES, "deck file") as data:
        return Options(deck=read_deck(data, content_of(Classic)))


DECK = Flag("--deck", PATH, "A Munchkin deck file.", _with_deck)
