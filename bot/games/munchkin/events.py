"""What happens in Classic Munchkin. Each event holds every figure that its telling needs."""

from typing import Literal

from msgspec import Struct

from bot.games.game import Event


class Player(Struct, frozen=True, array_like=True, gc=False):
    """A player's figures at one moment."""

    level: int
    force: int
    hp: int
    coins: int


class Clash(Struct, frozen=True, array_like=True, gc=False):
    """One monster of a fight; `unfought` ones strike after an earlier loss."""

    monster: str
    end: Literal["won", "lost", "unfought"]


class RoundBegan(Event, frozen=True):
    """A round begins."""

    number: int


class Turn(Event, frozen=True):
    """A card's effect on the player who drew it."""

    seat: int
    before: Player
    after: Player


class Fought(Turn, frozen=True):
    """A monster or a gang was met."""

    attack: int
    clashes: list[Clash]
    gang: bool


class Found(Turn, frozen=True):
    """A card took effect without a fight, or was `ignored` by the player's class."""

    card: str
    ignored: bool


class Traded(Turn, frozen=True):
    """A visit to the Merchant ended."""

    deal: Literal["buy-health", "buy-force", "pass", "broke"]


class Won(Event, frozen=True):
    """A player reached the last level."""

    seat: int
    place: int


class Fell(Event, frozen=True):
    """A player ran out of HP."""

    seat: int


class GameOver(Event, frozen=True):
    """The leaderboard: seats best first, and every seat's last figures."""

    order: list[int]
    players: list[Player]
    timed_out: bool


EVENTS = (RoundBegan, Fought, Found, Traded, Won, Fell, GameOver)
