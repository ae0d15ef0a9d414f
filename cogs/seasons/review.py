"""What a season came to: who led each board, and the stories that are worth telling."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database
from cogs.league import boards
from cogs.league.calendar import month_after
from cogs.league.cards.leaderboard import all_boards
from cogs.league.scoring.memories import RIVALRY
from cogs.league.store.names import listed_names
from cogs.league.store.results import Upset
from cogs.league.store.standings import Line
from cogs.seasons import store
from cogs.seasons.store import Progress, Rivalry

RIVALRIES_WEIGHED, LEADERS_COMPARED = 20, 200
LEAST_RISE = 2

Placed = Sequence[tuple[int, Line]]


class Climb(NamedTuple):
    """The rating that a member gained on a board."""

    user_id: int
    board: str
    gain: int


class Review(NamedTuple):
    """A season. `tops` has the first page of each board that anyone was on, and `names` those in its stories."""

    season: str
    tops: dict[str, Placed]
    upset: Upset | None
    rivalry: Rivalry | None
    improved: Progress | Climb | None
    names: dict[int, str]
    usernames: dict[int, str]


def winners(top: Placed) -> list[Line]:
    """List those who share first place. As with a medal, it takes a score above zero."""
    return [line for place, line in top if place == 1 and line.score > 0]


async def review_of(database: Database, guild_id: int, season: str) -> Review | None:
    """Sum a season up, or return None if nobody is on any board for it."""
    pages = {key: await boards.page_of(database, guild_id, key, season) for key in all_boards()}
    tops: dict[str, Placed] = {key: page.lines for key, page in pages.items() if page.lines}
    if not tops:
        return None
    upset = await store.greatest_upset(database, guild_id, season)
    rivalry = _keenest(await store.busiest_rivalries(database, guild_id, season, RIVALRIES_WEIGHED))
    improved = await _greatest_rise(database, guild_id, season) or _greatest_climb(tops)
    told = [user for pair in (upset, rivalry) if pair for user in (pair.user_id, pair.rival_id)]
    names = await listed_names(database, guild_id, [*told, improved.user_id] if improved else told)
    usernames = await store.usernames(database, guild_id, [line.user_id for _, line in tops.get(boards.OVERVIEW, ())])
    return Review(season, tops, upset, rivalry, improved, names, usernames)


def _keenest(rivalries: Sequence[Rivalry]) -> Rivalry | None:
    """Choose the pair whose loser won most, so that a close contest beats a long rout. Its leader comes first."""
    led = [
        one if one.ahead >= one.behind else Rivalry(one.rival_id, one.user_id, one.behind, one.ahead)
        for one in rivalries
        if one.ahead + one.behind >= RIVALRY
    ]
    return max(led, key=lambda one: (one.behind, one.ahead), default=None)


async def _greatest_rise(database: Database, guild_id: int, season: str) -> Progress | None:
    previous = month_after(season, -1)
    compared = await store.progress(database, guild_id, boards.OVERVIEW, previous, season, LEADERS_COMPARED)
    risen = [one for one in compared if one.after - one.before >= LEAST_RISE]
    return max(risen, key=lambda one: one.after - one.before, default=None)


def _greatest_climb(tops: dict[str, Placed]) -> Climb | None:
    rated = [boards.ranking_board(mode) for mode in boards.played_modes() if mode.rated]
    climbs = [Climb(line.user_id, board, line.score) for board in rated for line in winners(tops.get(board, ()))]
    return max(climbs, key=lambda one: one.gain, default=None)
