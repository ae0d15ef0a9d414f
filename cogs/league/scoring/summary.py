"""A game as the league sees it, whatever its rules."""

from collections.abc import Sequence
from itertools import combinations

from msgspec import Struct

from bot.games.game import Contest, Mode, Outcome
from bot.games.predictions import Predictions
from bot.sessions.competition import Scoring
from cogs.league.backings import Backing
from cogs.league.calendar import Calendar
from cogs.league.store.results import Proof

MOST_PAIRED = 8


class Player(Struct, frozen=True):
    """A seated member. If they forfeited, `quit` is a number that is higher for those who left later.

    `name` is theirs in the server, and `alias` the one that they had at this table.
    """

    user_id: int
    name: str
    username: str
    alias: str
    seat: int
    proof: Proof
    place: int = 0
    won: bool = False
    drew: bool = False
    quit: int | None = None
    feats: frozenset[str] = frozenset()

    @property
    def rank(self) -> tuple[int, int]:
        """Lower is better: those who stayed by their places, and then the others by how long they lasted."""
        return (0, self.place) if self.quit is None else (1, -self.quit)


def drawn_seats(mode: Mode, outcome: Outcome) -> list[int]:
    """List the seats that share first place in a game that nobody won. A party draws only if no side won."""
    first = [seat for seat, place in enumerate(outcome.places) if place == min(outcome.places)]
    undecided = outcome.victor is None if mode.cooperative else len(first) > 1
    return first if undecided and not outcome.winners and not outcome.outsider else []


class Summary(Struct, frozen=True):
    """A game that has begun or ended `at` a time in milliseconds. Its players are in seat order.

    `erased` are the players who erased their data since it began. They get nothing, but still count as opponents.
    `backings` are the spectators' calls that count, and `winning_side` is the right one.
    """

    guild_id: int
    session_id: int
    mode: Mode
    at: int
    scoring: Scoring | None
    players: Sequence[Player]
    calendar: Calendar
    standard: bool = True
    victor: str = ""
    outsider: str = ""
    cup_name: str = ""
    contests: Sequence[Contest] = ()
    predictions: Predictions | None = None
    backings: Sequence[Backing] = ()
    winning_side: int | None = None
    erased: Sequence[Player] = ()

    @property
    def field(self) -> list[Player]:
        return [*self.players, *self.erased]

    @property
    def big(self) -> bool:
        """Whether the table is too big for its pairs to be recorded. Nobody chose their opponents at such a one."""
        return len(self.field) > MOST_PAIRED

    @property
    def day(self) -> str:
        return self.calendar.day(self.at / 1000)

    @property
    def month(self) -> str:
        return self.calendar.month(self.at / 1000)

    def pairs(self) -> list[tuple[Player, Player]]:
        """List every two members, the lower id first. All who were erased count as one, and a big table has none."""
        by_id = {one.user_id: one for one in self.field}
        return [] if self.big else list(combinations((by_id[user_id] for user_id in sorted(by_id)), 2))
