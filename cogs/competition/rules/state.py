"""A competition's rounds, matches and standings. Entrants are the hub's seats; all else counts from 1."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

Departure = Literal["withdrawn", "removed", "dropped"]
Status = Literal["in", "eliminated", "withdrawn", "removed", "dropped"]
Decision = Literal["played", "walkover", "forfeit", "awarded", "unplayed", "deadline"]
"""How a match was decided. In a walkover the losers did not come, and in a forfeit they left the competition.
At a `deadline` both had come, but not at the same time."""
Ending = Literal["complete", "no_pairing", "too_few", "no_threads"]


class Key(NamedTuple):
    """Names one game of a competition. A game that is played again gets the next number."""

    round: int
    table: int
    game: int


class Pairing(NamedTuple):
    """A game that should be in play, and the entrants who are due at it."""

    key: Key
    seats: tuple[int, ...]


class Result(Struct, frozen=True, array_like=True):
    """How a game ended: the entrants who saw it out, best first, and those who never came. The rest left it.

    A game that was unplayed at its round's deadline has the `hours` in which each of `order` was ready.
    """

    order: tuple[int, ...]
    absent: tuple[int, ...] = ()
    played: bool = True
    hours: tuple[int, ...] | None = None


class Progress(Struct, frozen=True, array_like=True):
    """Where an open table is, whom it waits for and until when. It is `blocked` while it can get no thread."""

    thread: int = 0
    stage: Literal["opening", "blocked", "ready", "playing"] = "opening"
    waiting: tuple[int, ...] = ()
    deadline: int = 0


class Match(Struct, frozen=True, array_like=True):
    """What one table plays in one round: a game, or the best of several.

    `wins` and `places` have a number for each of `seats`; place 0 is no place, and scores nothing.
    `voids` counts the games that ended without a result, and `forfeited` has those who left the competition meanwhile.
    `conceded` has those who gave the match up by a ruling of their own.
    """

    seats: tuple[int, ...]
    wins: tuple[int, ...]
    game: int = 1
    voids: int = 0
    forfeited: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()
    places: tuple[int, ...] = ()
    how: Decision | None = None
    progress: Progress = Progress()
    conceded: tuple[int, ...] = ()

    @property
    def decided(self) -> bool:
        return self.how is not None

    @property
    def due(self) -> tuple[int, ...]:
        """The entrants who have not forfeited."""
        return tuple(seat for seat in self.seats if seat not in self.forfeited)

    @property
    def order(self) -> list[int]:
        """The entrants who have a place, best first."""
        return sorted(filter(self.place_of, self.seats), key=self.place_of)

    @property
    def winner(self) -> int | None:
        return self.seats[self.places.index(1)] if 1 in self.places else None

    def place_of(self, seat: int) -> int:
        return self.places[self.seats.index(seat)] if self.places else 0

    def wins_of(self, seat: int) -> int:
        return self.wins[self.seats.index(seat)]


class Round(Struct, frozen=True, array_like=True):
    """A round's matches, in the order of their tables, and the entrants who have a bye."""

    matches: tuple[Match, ...]
    byes: tuple[int, ...] = ()

    def match_of(self, seat: int) -> Match | None:
        return next((match for match in self.matches if seat in match.seats), None)


def round_of(tables: Sequence[Sequence[int]], byes: Sequence[int] = ()) -> Round:
    """Return a round that has yet to be played."""
    return Round(tuple(Match(tuple(seats), (0,) * len(seats)) for seats in tables), tuple(byes))


class Standing(Struct, frozen=True, array_like=True):
    """An entrant's line in the standings. `opponents` sums their opponents' points, by each round's average.

    `missed` counts the rounds that they did not come to or were not in, and a `no_show` came to none of their tables.
    Version 1 of the rules leaves those and `byes` at their defaults.
    """

    seat: int
    place: int
    points: int
    opponents: float
    wins: int
    status: Status
    byes: int = 0
    missed: int = 0
    no_show: bool = False


class State(Struct, array_like=True):
    """Each entrant's status, and the rounds so far, of which the last may be `in_play` until a `deadline`."""

    statuses: list[Status]
    rounds: list[Round] = []
    in_play: bool = False
    ending: Ending | None = None
    deadline: int = 0


class View(Struct, frozen=True):
    """The whole competition, which has no secrets. While it is `joinable`, a newcomer still gets a game."""

    planned: int
    rounds: Sequence[Round]
    in_play: bool
    standings: Sequence[Standing]
    joinable: bool
    ending: Ending | None
    champion: int | None
    deadline: int = 0

    @property
    def round(self) -> int:
        """The number of the latest round, which is 0 before the first."""
        return len(self.rounds)
