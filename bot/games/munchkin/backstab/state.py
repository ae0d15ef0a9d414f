"""A Backstab game at one moment, parted into what is public and what is not."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bot.games.munchkin.backstab.cards import Calling, Content


class Player(Struct, frozen=True, array_like=True, gc=False):
    """A player's public figures; at 0 HP they are a ghost. The size of a hand would tell a trick from a heckle."""

    level: int
    force: int
    hp: int
    coins: int
    potion: bool = False


class Table(Struct, array_like=True):
    """What everyone sees. `helpers` and `jeerers` are how the rivals look, once all have answered."""

    players: list[Player]
    phase: Literal["draw", "rivals", "hero", "merchant", "over"] = "draw"
    hero: int = 0
    round: int = 1
    card: str = ""
    waiting: list[int] = []
    helpers: list[int] = []
    jeerers: list[int] = []


class State(Struct, array_like=True):
    """The table, and the secrets: hands, answers to the open window, and the cards to come, top card last."""

    table: Table
    hands: list[list[str]]
    answers: dict[int, str] = {}
    deck: list[str] = []
    shuffles: int = 0
    dealt: int = 0


class View(Struct, frozen=True):
    """The table, with one seat's own hand and answer."""

    content: Content
    callings: Sequence[Calling]
    table: Table
    hand: Sequence[str] = ()
    answer: str = ""
