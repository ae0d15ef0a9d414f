"""The rules of noughts and crosses."""

import pytest

from tests.example.bot.games.noughts.classic import Content, Noughts, Options, Pick


def after(moves, size=3):
    game = Noughts("seed", Content(bot_slips=0), Options(size), [Pick(), Pick()])
    for nth, move in enumerate(moves.split()):
        game.play(nth % 2, move)
    return game


@pytest.mark.parametrize("moves", ["4 1 5 2 6", "2 1 5 3 8", "1 2 5 3 9", "3 1 5 2 7"])
def test_a_row_a_column_or_a_diagonal_wins(moves):
    game = after(moves)
    assert game.prompt() is None
    assert (game.outcome().winners, game.outcome().places) == ([0], [1, 2])


def test_the_larger_grid_needs_four_in_a_line():
    assert after("1 4 2 7 3 10", size=4).prompt().seats == (0,)
    assert after("1 4 2 7 3 10 5 13", size=4).outcome().places == [2, 1]


def test_a_full_grid_with_no_line_is_a_draw():
    outcome = after("1 2 3 5 4 6 8 7 9").outcome()
    assert (outcome.winners, outcome.places) == ([], [1, 1])


def test_a_bot_blocks_a_line_unless_it_can_complete_its_own():
    assert after("1 5 2").bot_move(1) == "3"
    assert after("1 4 2 5 9").bot_move(1) == "6"
