"""A Backstab game at one moment, parted into what is public and what is not."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct

from bot.games.munchkin.backstab.cards import Calling, Content
from bot.games.munchkin.backstab.loot import Slot

Price = Literal["free", "coins", "gear", "level"]
PRICES: tuple[Price, ...] = get_args(Price)


class Player(Struct, frozen=True, array_like=True, gc=False):
    """A player's public figures; at 0 HP they are a ghost. The size of a hand would tell a trick from a heckle.

    `force` is the whole of it: gear, sets, levels and curse are counted in. `boss_wounds` is the force that the boss
    has lost against this player.
    """

    level: int
    force: int
    hp: int
    coins: int
    potion: bool = False
    hat: str = ""
    weapon: str = ""
    boots: str = ""
    curse: str = ""
    boss_wounds: int = 0

    @property
    def gear(self) -> list[str]:
        """List the pieces worn, from head to foot."""
        return [piece for piece in (self.hat, self.weapon, self.boots) if piece]

    def piece(self, slot: Slot) -> str:
        return {"hat": self.hat, "weapon": self.weapon, "boots": self.boots}[slot]


class Table(Struct, array_like=True):
    """What everyone sees. `helpers` and `jeerers` are how the rivals look, once all have answered.

    `gear` is the piece that the monster or the Merchant shows. The last four fields serve version 2 alone.
    """

    players: list[Player]
    phase: Literal["draw", "rivals", "hero", "merchant", "over"] = "draw"
    hero: int = 0
    round: int = 1
    card: str = ""
    waiting: list[int] = []
    helpers: list[int] = []
    jeerers: list[int] = []
    prices: dict[int, Price] = {}
    gear: str = ""
    floor: int = 1
    boss: str = ""

    def price(self, helper: int) -> Price:
        """Return what a helper asks, which in version 1 is always the coins."""
        return self.prices.get(helper, "coins")


class State(Struct, array_like=True):
    """The table, and the secrets: hands, answers to the open window, and the cards to come, top card last.

    `piles` has each floor's monsters and gear. `crowned` is the seat that the log last gave the crown.
    """

    table: Table
    hands: list[list[str]]
    answers: dict[int, str] = {}
    deck: list[str] = []
    shuffles: int = 0
    dealt: int = 0
    piles: dict[str, list[str]] = {}
    pile_shuffles: int = 0
    crowned: int | None = None


class View(Struct, frozen=True):
    """The table, with one seat's own hand and answer. `classes` has the names of the seats' `callings`."""

    content: Content
    callings: Sequence[Calling]
    classes: Sequence[str]
    table: Table
    hand: Sequence[str] = ()
    answer: str = ""
