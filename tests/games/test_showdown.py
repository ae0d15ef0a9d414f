"""The Showdown rules, their solver and their bot."""

import random
from collections import OrderedDict
from itertools import combinations, product

import pytest
from msgspec.structs import replace

from bot.content.shipped import content_of
from bot.errors import RefusedError
from bot.games.autoplay import at_random, play_on
from bot.games.dice import Dice
from bot.games.duel import solver
from bot.games.duel.champions import Options, Pick
from bot.games.duel.clash import MOVES, Stance
from bot.games.duel.matrix import equilibrium, values
from bot.games.duel.showdown import Showdown
from tests.sampling import sample

CONTENT = content_of(Showdown)


def duel(first, second, *turns, stances=None, seed="seed", content=CONTENT):
    game = Showdown(seed, content, Options(), [Pick(first), Pick(second)])
    game.state.stances = stances or game.state.stances
    for turn in turns:
        for seat, move in enumerate(turn.split()):
            game.play(seat, move)
    return game


def losses(game):
    return tuple(matchup.own.hp - stance.hp for matchup, stance in zip(game.matchups, game.state.stances, strict=True))


@pytest.mark.parametrize(
    ("turn", "lost", "locked"),
    [
        ("guard strike", (0, 2), (None, "strike")),
        ("strike ability", (0, 5), (None, "ability")),
        ("ability guard", (0, 3), (None, "guard")),
        ("strike guard", (2, 0), ("strike", None)),
        ("strike strike", (5, 5), (None, None)),
        ("ability ability", (3, 3), (None, None)),
        ("guard guard", (2, 2), (None, None)),
    ],
)
def test_a_beaten_move_does_nothing_and_is_locked_while_ties_hurt_both(turn, lost, locked):
    game = duel("Orc", "Orc", turn)
    assert (losses(game), game.view(None).locked) == (lost, locked)


def test_a_locked_move_is_refused_with_the_reason_for_one_turn():
    with pytest.raises(RefusedError, match="Strike was beaten last turn"):
        duel("Orc", "Orc", "strike guard", "strike")
    assert duel("Orc", "Orc", "strike guard", "guard guard").legal(0) == list(MOVES)


def test_the_shield_absorbs_only_strikes_and_a_winning_guard_mends_it():
    assert duel("Knight", "Orc", "strike strike", "strike strike").state.stances[0] == Stance(19, 0)
    assert duel("Knight", "Orc", "guard ability").state.stances[0] == Stance(20, 6)
    assert duel("Knight", "Orc", "strike strike", "guard strike").state.stances[0] == Stance(23, 3)
    assert duel("Knight", "Orc", "guard strike").state.stances[0] == Stance(23, 6)


def test_a_stun_cancels_an_ability_without_locking_it():
    game = duel("Witch", "Orc", "ability ability")
    assert (losses(game), game.view(None).locked) == ((3, 0), (None, None))


def test_a_hex_drains_from_its_own_turn_on_and_does_not_stack():
    assert losses(duel("Witch", "Knight", "ability guard")) == (0, 8)
    assert losses(duel("Witch", "Knight", "ability guard", "ability ability", "strike guard")) == (13, 17)


def test_a_flourish_doubles_the_next_damage_however_long_it_waits():
    assert losses(duel("Fencer", "Orc", "ability guard", "ability strike", "guard strike"))[1] == 15
    assert losses(duel("Fencer", "Orc", "ability guard", "strike strike", "strike strike"))[1] == 20


def test_after_a_double_fall_the_next_won_clash_decides():
    game = duel("Orc", "Witch", "strike strike", "ability ability", stances=(Stance(1), Stance(5)))
    assert game.prompt().seats == (0, 1)
    game.play(0, "strike")
    game.play(1, "guard")
    assert (game.outcome().winners, game.outcome().capped) == ([1], False)


def test_a_coin_ends_a_sudden_death_of_nothing_but_ties():
    turns = ["guard guard"] * (1 + CONTENT.sudden_turns)
    games = [duel("Orc", "Orc", *turns, stances=(Stance(1), Stance(1)), seed=str(seed)) for seed in range(10)]
    assert {(game.state.winner, game.outcome().capped) for game in games} == {(0, True), (1, True)}


def guarantee(matrix):
    mix = equilibrium(matrix)
    assert sum(mix) == pytest.approx(1)
    return min(
        sum(share * cell for share, cell in zip(mix, column, strict=True)) for column in zip(*matrix, strict=True)
    )


@pytest.mark.parametrize("levels", [2, 3, 1000])
def test_each_value_is_what_both_sides_can_guarantee(levels):
    chance = random.Random(levels)
    for _ in range(100):
        whole = [[chance.randrange(levels) / levels for _ in MOVES] for _ in MOVES]
        games = [whole, *(whole[:row] + whole[row + 1 :] for row in range(3))]
        games += [[row[:column] + row[column + 1 :] for row in whole] for column in range(3)]
        for matrix, value in zip(games, values([cell for row in whole for cell in row]), strict=True):
            assert guarantee(matrix) == pytest.approx(value)
            assert -guarantee([[-cell for cell in column] for column in zip(*matrix, strict=True)]) == pytest.approx(
                value
            )


def chance_of(game, seat):
    if game.state.winner is not None:
        return game.state.winner == seat
    stances = game.state.stances
    cells = solver.prospects(game.matchups[seat], stances[seat], stances[1 - seat])
    return guarantee([[cells[move, reply] for reply in game.moves(1 - seat)] for move in game.moves(seat)])


@pytest.mark.parametrize("pairing", list(combinations(CONTENT.champions, 2)), ids="-".join)
def test_every_pairing_is_even_and_the_solver_foresees_each_turn(pairing):
    game, chance = duel(*pairing), random.Random(0)
    assert 0.45 <= chance_of(game, 0) <= 0.55
    while game.prompt():
        foreseen = solver.prospects(game.matchups[1], *game.state.stances[::-1])
        first, second = chance.choice(list(product(game.moves(0), game.moves(1))))
        game.play(0, first)
        game.play(1, second)
        assert chance_of(game, 1) == pytest.approx(foreseen[second, first], abs=1e-5)


def test_a_pairing_is_solved_once_for_both_orders_and_only_so_many_are_kept(monkeypatch):
    monkeypatch.setattr(solver, "_solved", OrderedDict())
    monkeypatch.setattr(solver, "KEPT", 1)
    game = duel("Orc", "Witch")
    assert not game.ready()
    game.prepare()
    assert duel("Witch", "Orc").ready()
    duel("Orc", "Orc", content=replace(CONTENT, pelt=3)).prepare()
    assert not game.ready()


def test_the_bot_chooses_the_same_whatever_its_foe_has_chosen():
    for seed in map(str, range(20)):
        assert len({duel("Orc", "Witch", move, seed=seed).bot_move(1) for move in MOVES}) == 1


@pytest.mark.sampling
def test_the_bot_beats_random_play():
    games = sample(50, 200)
    wins = 0
    for seed in map(str, range(games)):
        game, dice = duel("Witch", "Fencer", seed=seed), Dice(seed, "policy")
        while play_on(game, {1: at_random}, dice):
            pass
        wins += game.state.winner == 0
    assert wins / games >= 0.65
