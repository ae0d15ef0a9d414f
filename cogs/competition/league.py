"""The commit hook that puts a finished competition in the league. Each of its games was settled as it ended."""

from msgspec.structs import replace

from bot.games.hub.rules import Hub
from bot.league.settlement import Settlement
from bot.sessions.league import finished_summary, log_settlement
from bot.sessions.session import Session
from bot.store.database import Database
from bot.store.engine import Statement


async def commit_hook(database: Database, session: Session) -> list[Statement]:
    game = session.game
    if not isinstance(game, Hub) or session.status != "finished" or game.state.ending == "no_threads":
        return []
    summary = await finished_summary(database, session, game)
    # Whoever had played all their games has not forfeited by leaving the hub afterwards.
    players = [
        replace(one, quit=None if one.won or game.status(one.seat) in ("in", "eliminated") else 0)
        for one in summary.players
    ]
    return log_settlement(session, await Settlement.of_competition(database, replace(summary, players=players)))
