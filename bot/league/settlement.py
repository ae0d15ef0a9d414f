"""The end of a game, turned into statements for the standings and a report for its last message."""

from collections import defaultdict
from collections.abc import Sequence

from bot.games.game import LONG_ODDS
from bot.league import boards
from bot.league.achievements import achievements
from bot.league.allowances import BIG_TABLES, COMPETITIONS, CUPS, SHOWS_CALLED, exhausted
from bot.league.history import History, crown_of, history_of
from bot.league.memories import STREAK
from bot.league.predictions import Predictions, PredictionScore, points, ranking
from bot.league.ratings import Skill, rerated
from bot.league.report import Award, Memory, Report, Rerated
from bot.league.summary import Player, Summary
from bot.league.upsets import upsets_of
from bot.store import highlights
from bot.store import league as sql
from bot.store.database import Database
from bot.store.engine import Statement
from bot.store.league import ERASED, Book, Proof
from bot.store.standings import DRAWS

GIANT_GAP, FULL_HOUSE, ORACLE_CALLS = 100, 5, 5


class Settlement:
    """Works out one game's effect on the league. It reads the standings, so a server's games must take turns."""

    def __init__(self, database: Database, game: Summary, history: History) -> None:
        self.database, self.game, self.history = database, game, history
        self.statements: list[Statement] = []
        self.report = Report()
        self.memories: list[Memory] = []
        self._finishers = [one for one in game.players if one.quit is None]
        self._winner = next((one for one in self._finishers if one.won), None)
        self._proofs: dict[int, Proof] = {one.user_id: one.proof for one in game.field}
        self._ratings_before: dict[int, int] = {}
        self._feats: defaultdict[int, set[str]] = defaultdict(set)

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
        await settlement._finish_competition()
        return settlement

    async def _finish_competition(self) -> None:
        game = self.game
        counted = self._use_allowances(self._finishers, CUPS if game.scoring else COMPETITIONS)
        if winner := next((one for one in counted if one.won), None):
            self._enter_champion(winner)
        if game.scoring:
            self._pass_cup(winner)
        for player in counted:
            self.statements.append(self._book(player.user_id).enrol(player.name, player.username))
            self._add(player.user_id, boards.COMPETITIONS, int(player.won), int(player.won))
            self._score_season(player)
        await self._award()

    async def _finish(self) -> None:
        game = self.game
        changes = await self._rate(game.players)
        self._end_quitters_reign(game.players)
        if game.scoring:
            self._finish_cup()
        else:
            self._give_titles()
        for player in game.players:
            self._record(player, changes.get(player.user_id))
            if game.big:
                self.statements.append(self._book(player.user_id).use_allowance(BIG_TABLES, game.day))
        self._record_pairs(game.pairs())
        self._record_upsets()
        if game.contests and game.predictions:
            await self._score_calls(game.predictions)
        self._score_backings()
        await self._award()

    def _finish_cup(self) -> None:
        """Give the title and the season's points of a cup that is a show."""
        if len(self.game.field) < 2:
            self.report.withheld.append("no_company")
            return
        counted = self._use_allowances(self._finishers, CUPS)
        winner = next((one for one in counted if one.won), None)
        if winner or (counted and not self._winner):
            self._enter_champion(winner)
        self._pass_cup(winner)
        for player in counted:
            self._score_season(player)

    def _give_titles(self) -> None:
        """Give the crown, and a show's place on the roll, for a win that earns a point."""
        game, winner = self.game, self._winner
        if not game.standard or game.mode.cooperative:
            return
        if not any(map(self._has_opponent, [winner] if winner else game.players)):
            if winner and game.mode.pageant:
                self.report.withheld.append("allowance" if len(game.field) > 1 else "no_company")
            return
        if game.mode.pageant:
            self._enter_champion(winner)
        if winner:
            self._crown(winner)

    def _use_allowances(self, players: Sequence[Player], kind: str) -> list[Player]:
        """Return those of these players who have some of an allowance left today, and use it."""
        counted = [one for one in players if (one.user_id, kind) not in self.history.exhausted]
        self.statements += [self._book(one.user_id).use_allowance(kind, self.game.day) for one in counted]
        if self._winner and self._winner not in counted:
            self.report.withheld.append("allowance")
        return counted

    async def _cut_short(self) -> None:
        first = min((one.rank for one in self.game.field), default=(0, 0))
        quitters = [one for one in self.game.players if one.quit is not None and one.rank > first]
        changes, board = await self._rate(quitters), boards.record_board(self.game.mode)
        self._end_quitters_reign(quitters)
        for player in quitters:
            book = self._book(player.user_id)
            self.statements.append(book.enrol(player.name, player.username, 0))
            self.statements += book.result(board, "forfeited", 0, changes.get(player.user_id))
        self._record_pairs([pair for pair in self.game.pairs() if any(one in quitters for one in pair)])

    def _book(self, user_id: int) -> Book:
        return Book(self.game.guild_id, user_id, self.game.session_id, self.game.at, self._proofs[user_id])

    def _add(self, user_id: int, board: str, score: int, won: int, played: int = 1) -> None:
        for period in (boards.ALL_TIME, self.game.month):
            self.statements.append(self._book(user_id).add(board, period, score, won, played))

    def _count_game(self, player: Player, board: str, score: int) -> None:
        self._add(player.user_id, board, score, int(player.won and player.quit is None))
        if player.drew:
            self._add(player.user_id, board + DRAWS, 0, 0)

    def _has_opponent(self, player: Player) -> bool:
        """Say whether another member played who can still earn this one a point today. An ally must have stayed."""
        game = self.game
        others = [one for one in game.field if one is not player and (one.quit is None or not game.mode.cooperative)]
        return any(self.history.can_score(game, player, one) for one in others)

    async def _rate(self, players: Sequence[Player]) -> dict[int, int]:
        """Rate these players, and return each change. Whoever forfeits can only lose.

        An erased opponent's rating is gone, so they count as a newcomer.
        """
        game, board, changes = self.game, boards.ranking_board(self.game.mode), dict[int, int]()
        if not game.mode.rated or not game.standard or len(game.field) < 2:
            return changes
        stored = await sql.skills(self.database, game.guild_id, board, [one.user_id for one in game.players])
        skills = {one.user_id: Skill(*stored.get(one.user_id, ())) for one in game.field}
        self._ratings_before = {user_id: skill.rating for user_id, skill in skills.items()}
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
            self.statements.append(self._book(player.user_id).rate(board, *after))
            self._count_game(player, board, change)
            self.report.ratings.append(Rerated(player.seat, after.rating, change, player.quit is not None))
            if any(one.rating >= before.rating + GIANT_GAP for one in beaten):
                self._feats[player.user_id].add("giant_killer")
        return changes

    def _record(self, player: Player, change: int | None) -> None:
        game, book, board = self.game, self._book(player.user_id), boards.record_board(self.game.mode)
        stayed = player.quit is None
        won = player.won and stayed
        point = won and game.standard and self._has_opponent(player)
        streak = self._streak(player, won=won, point=point)
        self.statements.append(book.enrol(player.name, player.username, streak))
        verdict = "won" if won else "drawn" if player.drew else "lost" if stayed else "forfeited"
        self.statements += book.result(board, verdict, player.place, change)
        for one in (boards.OVERVIEW, board):
            self._count_game(player, one, int(point))
        if not stayed:
            return
        earned = {"debut": True, "full_house": len(self._finishers) >= FULL_HOUSE, "hat_trick": streak >= STREAK}
        self._feats[player.user_id] |= {feat for feat, so in earned.items() if so} | player.feats

    def _score_season(self, player: Player) -> None:
        if scoring := self.game.scoring:
            earned = scoring.points[min(player.place, len(scoring.points)) - 1]
            self._add(player.user_id, scoring.board, earned, int(player.won))
            self.report.season.append((player.seat, earned))
            if player.won:
                self._feats[player.user_id].add(scoring.feat)

    def _streak(self, player: Player, *, won: bool, point: bool) -> int:
        """Give a member's new streak. A draw, or a game with no other member, leaves it as it was."""
        before = self.history.streaks.get(player.user_id, 0)
        streak = before + point if won or player.drew or len(self.game.field) < 2 else 0
        if streak != before and max(streak, before) >= STREAK and len(self.memories) < 2:
            situation = "streak_grown" if streak else "streak_ended"
            self.memories.append(Memory(situation, (player.seat,), (streak or before,)))
        return streak

    def _end_quitters_reign(self, players: Sequence[Player]) -> None:
        """End the reign of a champion among these who walked out on another member."""
        reign, quitters = self.history.reign, [one.user_id for one in players if one.quit is not None]
        if reign and reign.user_id in quitters and len(self.game.field) > 1:
            self.statements.append(sql.end_reign(self.game.guild_id, crown_of(self.game)))

    def _enter_champion(self, winner: Player | None) -> None:
        """Put the winner on the roll of champions or, with none, the generated fighter who won."""
        game = self.game
        entry = int(game.scoring is not None), game.victor, len(game.field)
        if winner:
            self.statements.append(self._book(winner.user_id).champion(winner.alias, *entry))
        else:
            self.statements.append(sql.outsider(game.guild_id, game.session_id, game.at, game.outsider, *entry))

    def _pass_cup(self, winner: Player | None) -> None:
        if winner:
            self._crown(winner)
        else:
            self.statements.append(sql.end_reign(self.game.guild_id, crown_of(self.game)))

    def _crown(self, winner: Player) -> None:
        game, reign = self.game, self.history.reign
        holder = next((one for one in self._finishers if reign and one.user_id == reign.user_id), None)
        wins = reign.wins + 1 if reign and holder is winner else 1
        self.statements.append(self._book(winner.user_id).reign(crown_of(game), wins))
        if wins > 1:
            self.memories.append(Memory("crown_kept", (winner.seat,), (wins,)))
        elif holder:
            self.memories.append(Memory("crown_taken", (winner.seat, holder.seat)))
            self._feats[winner.user_id].add("usurper")
        else:
            self.memories.append(Memory("crown_claimed", (winner.seat,)))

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
            low, high = self._book(one.user_id), self._book(other.user_id)
            self.statements.append(low.meet(high, now))
            if rivals and one.rank != other.rank:
                self.statements.append(highlights.add_meeting(low, high, game.month, ahead=one.rank < other.rank))

    def _record_upsets(self) -> None:
        for upset in upsets_of(self.game, self.history, self._ratings_before):
            winner, loser = self._book(upset.user_id), self._book(upset.rival_id)
            self.statements.append(highlights.add_upset(winner, loser, self.game.month, upset))

    async def _score_calls(self, predictions: Predictions) -> None:
        game, jester = self.game, PredictionScore(None, "")
        for contest in game.contests:
            jester.call(contest, contest.favourite)
        self.statements.append(sql.add_prophecies(game.guild_id, jester.right, jester.called))
        jester_scores: defaultdict[int, PredictionScore] = defaultdict(lambda: PredictionScore(None, ""))
        for number, contest in enumerate(game.contests):
            for user_id, side in predictions.calls.get(number, {}).items():
                self._proofs.setdefault(user_id, sql.as_spectator(game.session_id, number, user_id))
                jester_scores[user_id].call(contest, contest.favourite)
                if side == contest.winner and contest.chance < LONG_ODDS:
                    self._feats[user_id].add("long_shot")
        counted = await self._counted_callers(list(jester_scores))
        for score in ranking(game.contests, predictions):
            if score.user_id is not None:
                book = self._book(score.user_id)
                self.statements.append(book.enrol(score.name, ""))
                if score.user_id in counted:
                    self.statements.append(book.use_allowance(SHOWS_CALLED, game.day))
                    self._add(score.user_id, boards.PREDICTIONS, score.points, score.right, score.called)
                if score.called >= ORACLE_CALLS and score.points > jester_scores[score.user_id].points:
                    self._feats[score.user_id].add("oracle")

    async def _counted_callers(self, callers: Sequence[int]) -> set[int]:
        """Return those whose calls in a show count: it takes company, in the draw or the stands, and an allowance."""
        game = self.game
        if callers and len({*callers, *(one.user_id for one in game.field)}) < 2:
            self.report.withheld.append("calls_alone")
            return set()
        used_up = await exhausted(self.database, game.guild_id, game.day, callers)
        counted = {user_id for user_id in callers if (user_id, SHOWS_CALLED) not in used_up}
        if len(counted) < len(callers):
            self.report.withheld.append("calls_allowance")
        return counted

    def _score_backings(self) -> None:
        for backing in self.game.backings:
            right = backing.side == self.game.winning_side
            self._proofs.setdefault(backing.user_id, sql.as_backer(self.game.session_id, backing.user_id))
            self._add(backing.user_id, boards.PREDICTIONS, points(backing.chance) if right else 0, int(right))
            if right and backing.chance < LONG_ODDS:
                self._feats[backing.user_id].add("long_shot")

    async def _award(self) -> None:
        game, seats = self.game, {one.user_id: one.seat for one in self.game.players}
        finishers = [one.user_id for one in self._finishers]
        played = await sql.boards_played(self.database, game.guild_id, boards.ALL_TIME, finishers)
        for user_id in finishers:
            games = {mode.game for mode in boards.played_modes() if (user_id, boards.record_board(mode)) in played}
            games.add(game.mode.game)
            self._feats[user_id] |= {feat for feat, one in achievements().items() if one.games and one.games <= games}
        held = await sql.feats(self.database, game.guild_id, list(self._feats))
        for feat in achievements():
            users = [user_id for user_id, feats in self._feats.items() if feat in feats and (user_id, feat) not in held]
            self.statements += [self._book(user_id).award(feat) for user_id in users]
            if users:
                seated = sorted(seats[user_id] for user_id in users if user_id in seats)
                self.report.awards.append(Award(feat, seated, len(users) - len(seated)))
