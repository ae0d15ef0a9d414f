"""What happens at the table, as against in the game. Notes share the game's log."""

from typing import Literal

from bot.games.game import Event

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


class Paced(Event, frozen=True):
    """The pace was set."""

    pace: Pace


class Closed(Event, frozen=True):
    """The game ended before its rules said so."""

    why: Ending


NOTES = (Missed, Vacated, Reclaimed, Paced, Closed)
