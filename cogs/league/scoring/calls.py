"""Crediting spectators with their predictions and backings."""

from collections import defaultdict
from collections.abc import Sequence

from bot.games.game import LONG_ODDS
from bot.games.predictions import Predictions, PredictionScore, points, ranking
from cogs.league import boards
from cogs.league.scoring.allowances import SHOWS_CALLED, exhausted
from cogs.league.scoring.ledger import Ledger
from cogs.league.store import results as sql

ORACLE_CALLS = 5


async def score_calls(ledger: Ledger, predictions: Predictions) -> None:
    game, jester = ledger.game, PredictionScore(None, "")
    for contest in game.contests:
        jester.call(contest, contest.favourite)
    ledger.statements.append(sql.add_prophecies(game.guild_id, jester.right, jester.called))
    jester_scores: defaultdict[int, PredictionScore] = defaultdict(lambda: PredictionScore(None, ""))
    for number, contest in enumerate(game.contests):
        for user_id, side in predictions.calls.get(number, {}).items():
            ledger.proofs.setdefault(user_id, sql.as_spectator(game.session_id, number, user_id))
            jester_scores[user_id].call(contest, contest.favourite)
            if side == contest.winner and contest.chance < LONG_ODDS:
                ledger.feats[user_id].add("long_shot")
    counted = await _counted_callers(ledger, list(jester_scores))
    for score in ranking(game.contests, predictions):
        if score.user_id is not None:
            book = ledger.book(score.user_id)
            ledger.statements.append(book.enrol(score.name, ""))
            if score.user_id in counted:
                ledger.statements.append(book.use_allowance(SHOWS_CALLED, game.day))
                ledger.add(score.user_id, boards.PREDICTIONS, score.points, score.right, score.called)
            if score.called >= ORACLE_CALLS and score.points > jester_scores[score.user_id].points:
                ledger.feats[score.user_id].add("oracle")


async def _counted_callers(ledger: Ledger, callers: Sequence[int]) -> set[int]:
    """Return those whose calls in a show count: it takes company, in the draw or the stands, and an allowance."""
    game = ledger.game
    if callers and len({*callers, *(one.user_id for one in game.field)}) < 2:
        ledger.report.withheld.append("calls_alone")
        return set()
    used_up = await exhausted(ledger.database, game.guild_id, game.day, callers)
    counted = {user_id for user_id in callers if (user_id, SHOWS_CALLED) not in used_up}
    if len(counted) < len(callers):
        ledger.report.withheld.append("calls_allowance")
    return counted


def score_backings(ledger: Ledger) -> None:
    for backing in ledger.game.backings:
        right = backing.side == ledger.game.winning_side
        ledger.proofs.setdefault(backing.user_id, sql.as_backer(ledger.game.session_id, backing.user_id))
        ledger.add(backing.user_id, boards.PREDICTIONS, points(backing.chance) if right else 0, int(right))
        if right and backing.chance < LONG_ODDS:
            ledger.feats[backing.user_id].add("long_shot")
