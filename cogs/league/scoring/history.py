"""What the league knew of a table's members before their game."""

from typing import NamedTuple

from bot.store.database import Database
from cogs.league.boards import record_board
from cogs.league.scoring.allowances import BIG_TABLES, DAILY_GAMES, exhausted
from cogs.league.scoring.summary import Player, Summary
from cogs.league.store import results as sql
from cogs.league.store.results import Pair, Reign


class History(NamedTuple):
    """Members' streaks, the pairs among them, the reign at stake, and the allowances that they have used up."""

    streaks: dict[int, int]
    pairs: dict[tuple[int, int], Pair]
    reign: Reign | None
    exhausted: set[tuple[int, str]]

    def pair(self, game: Summary, one: Player, other: Player) -> Pair:
        """Return two members' record against each other, with the daily counts reset if the day is new."""
        low, high = sorted((one.user_id, other.user_id))
        pair = self.pairs.get((low, high), Pair())
        return pair if pair.day >= game.day else Pair(pair.ahead, pair.behind, game.day)

    def can_score(self, game: Summary, one: Player, other: Player) -> bool:
        """Say whether a game against another member can still earn this one anything today."""
        if game.big:
            return (one.user_id, BIG_TABLES) not in self.exhausted
        pair = self.pair(game, one, other)
        return (pair.rated_games if game.mode.rated else pair.other_games) < DAILY_GAMES


def crown_of(game: Summary) -> str:
    return game.scoring.board if game.scoring else record_board(game.mode)


async def history_of(database: Database, game: Summary) -> History:
    users = [one.user_id for one in game.field]
    return History(
        await sql.streaks(database, game.guild_id, users),
        await sql.pairs(database, game.guild_id, users) if game.pairs() else {},
        await sql.reign(database, game.guild_id, crown_of(game)),
        await exhausted(database, game.guild_id, game.day, users),
    )
