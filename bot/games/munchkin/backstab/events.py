"""What happens in Backstab. Every event is public, so a trick is named only once it is spent."""

from typing import Literal

from msgspec import Struct

from bot.games.game import Event
from bot.games.munchkin.backstab.state import Player


class Change(Struct, frozen=True, array_like=True, gc=False):
    """What a card did to one player, and how many tricks it dealt them."""

    seat: int
    before: Player
    after: Player
    tricks: int


class Played(Struct, frozen=True, array_like=True, gc=False):
    """A spent trick, and what it came to: force, coins, tricks or levels."""

    seat: int
    trick: str
    amount: int


class RoundBegan(Event, frozen=True):
    """A round begins."""

    number: int


class Met(Event, frozen=True):
    """The hero drew a monster or the Merchant, which opens a window."""

    seat: int
    card: str


class Answered(Event, frozen=True):
    """The rivals have answered: false friends are among the helpers, and layers of tricks among the jeerers."""

    helpers: list[int]
    jeerers: list[int]


class Fought(Event, frozen=True):
    """The hero fought; `attack` and `against` are the two sides' totals."""

    seat: int
    monster: str
    helper: int | None
    rolls: list[int]
    attack: int
    against: int
    played: list[Played]
    hecklers: list[int]
    changes: list[Change]


class Fled(Event, frozen=True):
    """The hero ran: by a roll of the die, or with none by the trick `escape`."""

    seat: int
    monster: str
    roll: int | None
    escape: str
    wasted: list[Played]
    hecklers: list[int]
    changes: list[Change]


class Found(Event, frozen=True):
    """A card took effect without a fight, or was `ignored` by the player's class."""

    seat: int
    card: str
    ignored: bool
    changes: list[Change]


class Traded(Event, frozen=True):
    """The Merchant packed up."""

    changes: list[Change]


class Fate(Event, frozen=True):
    """A player fell, was caught by their potion, or rose."""

    kind: Literal["fell", "caught", "rose"]
    change: Change


class GameOver(Event, frozen=True):
    """The leaderboard: seats best first, and every seat's last figures."""

    order: list[int]
    players: list[Player]
    timed_out: bool


EVENTS = (RoundBegan, Met, Answered, Fought, Fled, Found, Traded, Fate, GameOver)
