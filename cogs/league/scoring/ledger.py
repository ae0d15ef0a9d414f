"""The statements and the report that settling one game builds up."""

from collections import defaultdict

from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.league import boards
from cogs.league.scoring.history import History
from cogs.league.scoring.report import Memory, Report
from cogs.league.scoring.summary import Player, Summary
from cogs.league.store.results import Book, Proof


class Ledger:
    """One game, what the league knew before it, and what has been credited so far."""

    def __init__(self, database: Database, game: Summary, history: History) -> None:
        self.database = database
        self.game = game
        self.history = history
        self.statements: list[Statement] = []
        self.report = Report()
        self.memories: list[Memory] = []
        self.finishers = [one for one in game.players if one.quit is None]
        self.winner = next((one for one in self.finishers if one.won), None)
        self.proofs: dict[int, Proof] = {one.user_id: one.proof for one in game.field}
        self.ratings_before: dict[int, int] = {}
        self.feats: defaultdict[int, set[str]] = defaultdict(set)

    def book(self, user_id: int) -> Book:
        return Book(self.game.guild_id, user_id, self.game.session_id, self.game.at, self.proofs[user_id])

    def add(self, user_id: int, board: str, score: int, won: int, played: int = 1) -> None:
        for period in (boards.ALL_TIME, self.game.month):
            self.statements.append(self.book(user_id).add(board, period, score, won, played))

    def has_opponent(self, player: Player) -> bool:
        """Say whether another member played who can still earn this one a point today. An ally must have stayed."""
        game = self.game
        others = [one for one in game.field if one is not player and (one.quit is None or not game.mode.cooperative)]
        return any(self.history.can_score(game, player, one) for one in others)
