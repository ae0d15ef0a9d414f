"""Only its own seat knows a move that is chosen and not yet shown."""


def scramble(game, viewer, chance):
    for seat, move in enumerate(game.state.chosen):
        if move and seat != viewer:
            game.state.chosen[seat] = chance.choice([other for other in game.moves(seat) if other != move])
