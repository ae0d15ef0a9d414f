"""Backstab games with stacked cards and scripted dice."""

from msgspec.structs import replace

from bot.games.munchkin.backstab.cards import Options
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.table import Pick
from tests.games.scripted import Scripted


def stacked(content, *cards, classes=("Fighter",) * 3, hands=(), rolls=(), seed="seed", **numbers):
    game = Backstab(seed, replace(content, **numbers), Options(), [Pick(name) for name in classes])
    game.state.deck = list(reversed(cards))
    game.state.hands = [list(hands[seat]) if seat < len(hands) else [] for seat in range(len(classes))]
    game.dice = Scripted(*rolls)
    return game


def put(game, seat, **figures):
    game.state.table.players[seat] = replace(player(game, seat), **figures)


def player(game, seat):
    return game.state.table.players[seat]


def play(game, *moves):
    for move in ("draw", *moves):
        game.play(game.prompt().seats[0], move)
    return game
