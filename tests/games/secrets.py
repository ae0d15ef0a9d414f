"""For each ruleset, a way to change all that a viewer must not know."""

from bot.games.battle.classic import Classic as Battle
from bot.games.battle.gauntlet import Gauntlet
from bot.games.duel.classic import Classic as Duel
from bot.games.duel.showdown import Showdown
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.classic import Classic as Munchkin
from bot.games.tournament.classic import Classic as Tournament


def later_dice(game, viewer, chance):
    game.dice.count += chance.randint(1, 99)


def munchkin(game, viewer, chance):
    game.deck = chance.sample(game.deck, len(game.deck))
    later_dice(game, viewer, chance)


def showdown(game, viewer, chance):
    for seat, move in enumerate(game.state.chosen):
        if move and seat != viewer:
            game.state.chosen[seat] = chance.choice([other for other in game.moves(seat) if other != move])
    later_dice(game, viewer, chance)


def backstab(game, viewer, chance):
    state = game.state
    chance.shuffle(state.deck)
    state.dealt += 1
    for seat in set(range(len(state.hands))) - {viewer}:
        state.hands[seat] = chance.sample(list(game.content.tricks), chance.randint(0, 3))
        if seat in state.answers:
            state.answers[seat] = chance.choice(["pass", "help", "heckle", "lay:Cutpurse"])
    later_dice(game, viewer, chance)


SCRAMBLERS = {
    Munchkin: munchkin,
    Backstab: backstab,
    Tournament: later_dice,
    Battle: later_dice,
    Gauntlet: later_dice,
    Duel: later_dice,
    Showdown: showdown,
}
