"""Nobody knows the order of the deck."""


def scramble(game, viewer, chance):
    game.deck = chance.sample(game.deck, len(game.deck))
