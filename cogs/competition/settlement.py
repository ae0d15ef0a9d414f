"""The commit hook that puts a finished competition in the league. Each of its games was settled as it ended."""

import asyncio

from msgspec.structs import replace

from bot.sessions.live import rows
from bot.sessions.session import Session
from bot.store import sessions
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.competition import store
from cogs.competition.rules.hub import Hub
from cogs.league.hook import finished_summary, log_settlement
from cogs.league.scoring.settlement import Settlement


async def commit_hook(database: Database, session: Session) -> list[Statement]:
    game = session.game
    if not isinstance(game, Hub) or session.status != "finished" or game.state.ending == "no_threads":
        return []
    summary = await finished_summary(database, session, game)
    rated = {one.seat for one in summary.field}
    played, won = _played_and_won(game, rated)
    for champion in (one.seat for one in summary.players if one.won and one.seat not in won):
        if await _won_by_withdrawal(database, session.id, game, champion, rated):
            played.add(champion)
            won.add(champion)
    # Whoever had played all their games has not forfeited by leaving the hub afterwards.
    players = [
        replace(
            one,
            won=one.won and one.seat in won,
            quit=None if one.seat in played and (one.won or game.status(one.seat) in ("in", "eliminated")) else 0,
        )
        for one in summary.players
    ]
    settlement = await Settlement.of_competition(database, replace(summary, players=players))
    if any(one.won and one.seat not in won for one in summary.players):
        settlement.report.withheld.append("no_game_won")
    return log_settlement(session, settlement)


def _played_and_won(hub: Hub, rated: set[int]) -> tuple[set[int], set[int]]:
    """Return which rated entrants played a game against another, and which won one. Byes and rulings are no games."""
    played: set[int] = set()
    won: set[int] = set()
    for match in (match for one in hub.state.rounds for match in one.matches if any(match.wins)):
        wins = dict(zip(match.seats, match.wins, strict=True))
        # In a match of two, a game was played only if both came to it, whoever missed a later one.
        came = {seat for seat in rated & wins.keys() if hub.options.in_pairs or seat not in match.absent}
        if len(came) > 1:
            played |= came
            won |= {seat for seat in came if wins[seat]}
    return played, won


async def _won_by_withdrawal(database: Database, hub_id: int, hub: Hub, seat: int, rated: set[int]) -> bool:
    """Say whether an opponent withdrew from a game under way. That is resigning it, though the hub counts no game."""
    for claim in await store.claims(database, hub_id):
        match = hub.state.rounds[claim.round - 1].matches[claim.number - 1]
        withdrew = any(one in rated and hub.status(one) != "removed" for one in match.forfeited)
        decisive = match.winner == seat and claim.game == match.game
        if decisive and withdrew and (stored := await sessions.load(database, claim.table_id)):
            table = await asyncio.to_thread(rows.restore, stored)
            if table.number > 1:
                return True
    return False
