"""Which wins are upsets, and how great."""

from collections.abc import Iterator, Mapping

from cogs.league.boards import ranking_board
from cogs.league.scoring.history import History
from cogs.league.scoring.summary import Player, Summary
from cogs.league.store.results import Upset

RATING, RECORD = "rating", "record"
LEAST_SURPRISE = 50
SURPRISE_A_GAME = 25
"""Each game by which a winner trailed a rival weighs as much as this many points of rating."""


def upsets_of(game: Summary, history: History, ratings: Mapping[int, int]) -> Iterator[Upset]:
    """Yield each winner's most surprising win, by the `ratings` from before a rated game, or else by their record."""
    if not game.standard or game.mode.cooperative:
        return
    stayed = [one for one in game.players if one.quit is None]
    for winner in (one for one in stayed if one.won):
        beaten = [one for one in stayed if one.rank > winner.rank and history.can_score(game, winner, one)]
        wins = [_weighed(game, history, ratings, winner, loser) for loser in beaten]
        if (greatest := max(wins, key=lambda one: one.surprise, default=None)) and greatest.surprise >= LEAST_SURPRISE:
            yield greatest


def _weighed(game: Summary, history: History, ratings: Mapping[int, int], winner: Player, loser: Player) -> Upset:
    if game.mode.rated:
        measure, weight, own, theirs = RATING, 1, ratings[winner.user_id], ratings[loser.user_id]
    else:
        measure, weight, pair = RECORD, SURPRISE_A_GAME, history.pair(game, winner, loser)
        own, theirs = (pair.ahead, pair.behind) if winner.user_id < loser.user_id else (pair.behind, pair.ahead)
    return Upset(winner.user_id, loser.user_id, weight * (theirs - own), ranking_board(game.mode), measure, own, theirs)
