"""What forfeits make of a game's result, of its achievements and of its match."""

import random
from types import SimpleNamespace

from msgspec.structs import replace

from bot.games.game import Game, Outcome, ranked
from bot.games.munchkin.backstab.events import GameOver
from bot.games.munchkin.backstab.feats import feats_in
from cogs.competition.rules.matches import after_game
from cogs.competition.rules.state import Match, Result
from tests.games.test_backstab_feats import WIN, Backstab, content_of


def test_forfeited_seats_come_last_and_the_rest_keep_their_order():
    rng = random.Random(1)
    for _ in range(500):
        seats = range(rng.randint(2, 6))
        order = rng.sample(seats, len(seats))
        gone = tuple(rng.sample(seats, rng.randint(0, len(seats))))
        outcome = Outcome([order.index(seat) + 1 for seat in seats], order[: rng.randint(0, 1)], None, 1)
        game = SimpleNamespace(resigned=None, forfeited=gone, cooperative=False, pageant=False)
        game.outcome = lambda outcome=outcome: outcome
        verdict = Game.verdict(game)
        assert [verdict.places[seat] for seat in ranked(order, gone)] == [seat + 1 for seat in seats]
        assert verdict.winners == [seat for seat in order if seat not in gone][: len(outcome.winners)]


def test_a_winners_achievement_goes_with_the_win():
    events = [replace(WIN, helper=1, price="free", aid=5), GameOver([0, 1, 2], [], timed_out=False)]
    assert set(feats_in(content_of(Backstab), events, forfeited=(0,))) == {(1, "saint")}


def test_resigning_a_game_unplayed_loses_only_that_game_of_a_match():
    resigned = Result((1,), played=False)
    match = after_game(Match((0, 1), (0, 0)), resigned, best_of=3)
    assert (match.decided, match.wins, match.game) == (False, (0, 1), 2)
    match = after_game(match, resigned, best_of=3)
    assert (match.how, match.places) == ("forfeit", (0, 1))
