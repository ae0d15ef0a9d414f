"""Events of the table itself, such as a missed turn. They are stored in the same log as the game's events."""

from typing import Literal

from bot.games.game import AnyGame, Event

Pace = Literal["live", "quick", "instant", "manual"]
Ending = Literal["finished", "stopped", "abandoned", "lost", "broken"]


class Missed(Event, frozen=True):
    """A clock ran out, and a move was made for the seat."""

    seat: int


class Vacated(Event, frozen=True):
    """A bot took over from a member who left for good, or who missed too many turns."""

    seat: int
    left: bool


class Reclaimed(Event, frozen=True):
    """A member took a seat back from a bot."""

    seat: int


class SeatTaken(Event, frozen=True):
    """A newcomer, known by their number at the table, took over a bot's seat in mid-game."""

    seat: int
    member: int
    bot_name: str


class Hosted(Event, frozen=True):
    """The member in this seat became the host."""

    seat: int


class StoodIn(Event, frozen=True):
    """Bots finished the game in these members' seats. If one of them came first, the win passed to `heir`."""

    seats: list[int]
    heir: int | None = None


class Forfeited(Event, frozen=True):
    """These seats are forfeited, earliest first. It comes before the game's last events, which tell the result."""

    seats: list[int]


class Resigned(Event, frozen=True):
    """A seat gave up a game of two, which the other wins."""

    seat: int


class Withdrew(Event, frozen=True):
    """These seats' members left a game that needs no moves, and their fighters played it out."""

    seats: list[int]


class Paced(Event, frozen=True):
    """The pace was set."""

    pace: Pace


class Closed(Event, frozen=True):
    """The game ended before its rules said so."""

    why: Ending


class Conceded(Event, frozen=True):
    """A player stopped the game that they were playing."""

    seat: int


class TimeCalled(Event, frozen=True):
    """A competition's game ran out of time, or a player `stopped` their game, and bots played the rest."""

    stopped: bool = False


class Kicked(Event, frozen=True):
    """A member was put out by a kick or a bar. Both are numbers at the table, and `by` is None if unknown."""

    member: int
    by: int | None
    barred: bool


def forfeit_note(game: AnyGame, named: list[int]) -> Event:
    """Return the note that follows the result of a game with forfeits. `named` has one seat for each absentee."""
    if game.resigned is not None:
        return Resigned(game.resigned)
    if game.pageant:
        return Withdrew(named)
    return StoodIn(named, next((seat for seat in game.verdict().winners if seat not in game.outcome().winners), None))


NOTES: list[type[Event]] = [
    Missed, Vacated, Reclaimed, Paced, Closed, Conceded, Hosted, StoodIn, Withdrew, TimeCalled, Forfeited, Resigned,
    SeatTaken,
]  # fmt: skip
"""Every kind of note that a log may hold. Plugins add their own."""
