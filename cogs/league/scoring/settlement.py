"""The end of a game, turned into statements for the standings and a report for its last message."""

from collections.abc import Sequence

from bot.store.database import Database
from cogs.league import boards
from cogs.league.scoring.achievements import achievements
from cogs.league.scoring.allowances import BIG_TABLES
from cogs.league.scoring.calls import score_backings, score_calls
from cogs.league.scoring.history import history_of
from cogs.league.scoring.ledger import Ledger
from cogs.league.scoring.memories import STREAK
from cogs.league.scoring.ratings import Skill, rerated
from cogs.league.scoring.report import Award, Memory, Rerated
from cogs.league.scoring.summary import Player, Summary
from cogs.league.scoring.titles import end_quitters_reign, give_competition_titles, give_cup_titles, give_titles
from cogs.league.scoring.upsets import upsets_of
from cogs.league.store import results as sql
from cogs.league.store.results import ERASED
from cogs.league.store.standings import DRAWS

GIANT_GAP = 100
FULL_HOUSE = 5


class Settlement(Ledger):
    """Works out one game's effect on the league. It reads the standings, so a server's games must take turns."""

    @classmethod
    async def of(cls, database: Database, game: Summary, *, finished: bool) -> "Settlement":
        """Settle a game. One that was cut short counts for nothing, except against those who forfeited it."""
        settlement = cls(database, game, await history_of(database, game))
        await (settlement._finish() if finished else settlement._cut_short())
        return settlement

    @classmethod
    async def of_competition(cls, database: Database, game: Summary) -> "Settlement":
        """Settle a competition whose games were each settled already. It is no game itself, and is not rated."""
        settlement = cls(database, game, await history_of(database, game))
        give_competition_titles(settlement)
        await settlement._award()
        return settlement

    async def _finish(self) -> None:
        game = self.game
        changes = await self._rate(game.players)
        end_quitters_reign(self, game.players)
        if game.scoring:
            give_cup_titles(self)
        else:
            give_titles(self)
        for player in game.players:
            self._record(player, changes.get(player.user_id))
            if game.big:
                self.statements.append(self.book(player.user_id).use_allowance(BIG_TABLES, game.day))
        self._record_pairs(game.pairs())
        for upset in upsets_of(game, self.history, self.ratings_before):
            self.statements.append(self.book(upset.user_id).add_upset(self.book(upset.rival_id), game.month, upset))
        if game.contests and game.predictions:
            await score_calls(self, game.predictions)
        score_backings(self)
        await self._award()

    async def _cut_short(self) -> None:
        first = min((one.rank for one in self.game.field), default=(0, 0))
        quitters = [one for one in self.game.players if one.quit is not None and one.rank > first]
        changes, board = await self._rate(quitters), boards.record_board(self.game.mode)
        end_quitters_reign(self, quitters)
        for player in quitters:
            book = self.book(player.user_id)
            self.statements.append(book.enrol(player.name, player.username, 0))
            self.statements += book.result(board, "forfeited", 0, changes.get(player.user_id))
        self._record_pairs([pair for pair in self.game.pairs() if any(one in quitters for one in pair)])

    def _count_game(self, player: Player, board: str, score: int) -> None:
        self.add(player.user_id, board, score, int(player.won and player.quit is None))
        if player.drew:
            self.add(player.user_id, board + DRAWS, 0, 0)

    async def _rate(self, players: Sequence[Player]) -> dict[int, int]:
        """Rate these players, and return each change. Whoever forfeits can only lose.

        An erased opponent's rating is gone, so they count as a newcomer.
        """
        game, board, changes = self.game, boards.ranking_board(self.game.mode), dict[int, int]()
        if not game.mode.rated or not game.standard or len(game.field) < 2:
            return changes
        stored = await sql.skills(self.database, game.guild_id, board, [one.user_id for one in game.players])
        skills = {one.user_id: Skill(*stored.get(one.user_id, ())) for one in game.field}
        self.ratings_before = {user_id: skill.rating for user_id, skill in skills.items()}
        for player in sorted(players, key=lambda one: one.rank):
            others = [one for one in game.field if one is not player and self.history.can_score(game, player, one)]
            self.report.spent |= len(others) < len(game.field) - 1
            beaten = [skills[one.user_id] for one in others if one.rank > player.rank and player.quit is None]
            beaten_by = [skills[one.user_id] for one in others if one.rank < player.rank]
            tied = [skills[one.user_id] for one in others if one.drew and player.drew]
            if not (beaten or beaten_by or tied):
                continue
            before = skills[player.user_id]
            after = rerated(before, beaten, beaten_by, tied)
            change = changes[player.user_id] = after.rating - before.rating
            self.statements.append(self.book(player.user_id).rate(board, *after))
            self._count_game(player, board, change)
            self.report.ratings.append(Rerated(player.seat, after.rating, change, player.quit is not None))
            if any(one.rating >= before.rating + GIANT_GAP for one in beaten):
                self.feats[player.user_id].add("giant_killer")
        return changes

    def _record(self, player: Player, change: int | None) -> None:
        game, book, board = self.game, self.book(player.user_id), boards.record_board(self.game.mode)
        stayed = player.quit is None
        won = player.won and stayed
        point = won and game.standard and self.has_opponent(player)
        streak = self._streak(player, won=won, point=point)
        self.statements.append(book.enrol(player.name, player.username, streak))
        verdict = "won" if won else "drawn" if player.drew else "lost" if stayed else "forfeited"
        self.statements += book.result(board, verdict, player.place, change)
        for one in (boards.OVERVIEW, board):
            self._count_game(player, one, int(point))
        if not stayed:
            return
        earned = {"debut": True, "full_house": len(self.finishers) >= FULL_HOUSE, "hat_trick": streak >= STREAK}
        self.feats[player.user_id] |= {feat for feat, so in earned.items() if so} | player.feats

    def _streak(self, player: Player, *, won: bool, point: bool) -> int:
        """Return a member's new streak. A draw, or a game with no other member, leaves it as it was."""
        before = self.history.streaks.get(player.user_id, 0)
        streak = before + point if won or player.drew or len(self.game.field) < 2 else 0
        if streak != before and max(streak, before) >= STREAK and len(self.memories) < 2:
            situation = "streak_grown" if streak else "streak_ended"
            self.memories.append(Memory(situation, (player.seat,), (streak or before,)))
        return streak

    def _record_pairs(self, pairs: list[tuple[Player, Player]]) -> None:
        game = self.game
        for one, other in pairs:
            past = self.history.pair(game, one, other)
            rivals = game.standard and not game.mode.cooperative and one.user_id != ERASED
            now = past._replace(
                ahead=past.ahead + (rivals and one.rank < other.rank),
                behind=past.behind + (rivals and one.rank > other.rank),
                rated_games=past.rated_games + game.mode.rated,
                other_games=past.other_games + (not game.mode.rated),
            )
            low, high = self.book(one.user_id), self.book(other.user_id)
            self.statements.append(low.meet(high, now))
            if rivals and one.rank != other.rank:
                self.statements.append(low.add_meeting(high, game.month, ahead=one.rank < other.rank))

    async def _award(self) -> None:
        game, seats = self.game, {one.user_id: one.seat for one in self.game.players}
        finishers = [one.user_id for one in self.finishers]
        played = await sql.boards_played(self.database, game.guild_id, boards.ALL_TIME, finishers)
        for user_id in finishers:
            games = {mode.game for mode in boards.played_modes() if (user_id, boards.record_board(mode)) in played}
            games.add(game.mode.game)
            self.feats[user_id] |= {feat for feat, one in achievements().items() if one.games and one.games <= games}
        held = await sql.feats(self.database, game.guild_id, list(self.feats))
        for feat in achievements():
            users = [user_id for user_id, feats in self.feats.items() if feat in feats and (user_id, feat) not in held]
            self.statements += [self.book(user_id).award(feat) for user_id in users]
            if users:
                seated = sorted(seats[user_id] for user_id in users if user_id in seats)
                self.report.awards.append(Award(feat, seated, len(users) - len(seated)))
