"""A Backstab game at one moment, parted into what is public and what is not."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct

from bot.games.munchkin.backstab.cards import Calling, Content
from bot.games.munchkin.backstab.loot import Slot

Price = Literal["free", "coins", "gear", "level"]
PRICES: tuple[Price, ...] = get_args(Price)
"""The prices of help, lowest first."""


class Player(Struct, frozen=True, array_like=True, gc=False):
    """A player's public figures; at 0 HP they are a ghost. The size of a hand would tell a trick from a heckle.

    `force` is the whole of it: gear, sets, levels and curse are counted in. `boss_wounds` is the force that the boss
    has lost against this player, in version 2.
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


class CounterOffer(Struct, frozen=True, array_like=True, gc=False):
    """The lower price that the hero named to one bidder."""

    helper: int
    price: Price


class Table(Struct, array_like=True):
    """What everyone sees. `helpers` and `jeerers` are how the rivals look, once all have answered.

    `gear` is the piece that the monster or the Merchant shows. In the `draw` phase of version 3 the hero picks a door:
    `open_card` lies face up with `open_gear`, and `dodgers` have passed it by. `boss_fatigue` is the force that the
    boss has lost against everyone, and `tiring` says that this turn adds to it. `counter` stays until the fight ends.
    """

    players: list[Player]
    phase: Literal["draw", "rivals", "hero", "counter", "merchant", "over"] = "draw"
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
    open_card: str = ""
    open_gear: str = ""
    dodgers: list[int] = []
    boss_fatigue: int = 0
    tiring: bool = False
    counter: CounterOffer | None = None

    def price(self, helper: int) -> Price:
        """Return what a helper asks, which in version 1 is always the coins."""
        return self.prices.get(helper, "coins")


class State(Struct, array_like=True):
    """The table, and the secrets: hands, answers to the open window, and the cards to come, top card last.

    `piles` has each floor's monsters and gear. `crowned` is the seat that the log last gave the crown.
    `counter_trick` is what the hero will play if their counter-offer is accepted.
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
    counter_trick: str = ""


class View(Struct, frozen=True):
    """The table, with one seat's own secrets. `classes` has the names of the seats' `callings`."""

    content: Content
    callings: Sequence[Calling]
    classes: Sequence[str]
    table: Table
    hand: Sequence[str] = ()
    answer: str = ""
    counter_trick: str = ""
