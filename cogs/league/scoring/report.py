"""What the league has to say about a game. It is stored in the game's log, so it knows members only by seat."""

from typing import Literal

from msgspec import Struct

from bot.games.game import Event

Withheld = Literal["no_game_won", "no_company", "allowance", "calls_alone", "calls_allowance"]


class Rerated(Struct, frozen=True, array_like=True):
    """A seat's new rating."""

    seat: int
    rating: int
    change: int
    forfeited: bool


class Award(Struct, frozen=True, array_like=True):
    """An achievement newly earned by these seats, and by a number of spectators."""

    feat: str
    seats: list[int]
    spectators: int


class Report(Struct, array_like=True):
    """`season` pairs seats with a competition's points. `spent` says that a pair had used up the day's rated games.

    `withheld` has the reasons why a title or points were not given.
    """

    ratings: list[Rerated] = []
    spent: bool = False
    season: list[tuple[int, int]] = []
    awards: list[Award] = []
    withheld: list[Withheld] = []


class Memory(Struct, frozen=True, array_like=True):
    """A situation of data/jester/league.toml, with the seats and figures that its lines name."""

    situation: str
    seats: tuple[int, ...] = ()
    figures: tuple[int, ...] = ()


class Settled(Event, frozen=True):
    """The league's report on the ended game."""

    report: Report


class Recalled(Event, frozen=True):
    """Something from the server's past for the Jester to remark on."""

    memory: Memory
