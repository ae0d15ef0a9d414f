"""For each ruleset, a way to change all that a viewer must not know."""

from bot.games.battle.classic import Classic as Battle
from bot.games.duel.classic import Classic as Duel
from bot.games.munchkin.classic import Classic as Munchkin
from bot.games.tournament.classic import Classic as Tournament


def later_dice(game, viewer, chance):
    game.dice.count += chance.randint(1, 99)


def munchkin(game, viewer, chance):
    game.deck = chance.sample(game.deck, len(game.deck))
    later_dice(game, viewer, chance)


SCRAMBLERS = {
    Munchkin: munchkin,
    Tournament: later_dice,
    Battle: later_dice,
    Duel: later_dice,
}
