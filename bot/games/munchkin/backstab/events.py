"""What happens in Backstab. Every event is public, so a trick is named only once it is spent."""

from typing import Literal

from msgspec import Struct, field

from bot.games.game import Event
from bot.games.munchkin.backstab.cards import Content, Effect
from bot.games.munchkin.backstab.state import Player, Price


class Change(Struct, frozen=True, array_like=True, gc=False):
    """What a card did to one player, and how many tricks it dealt them.

    `gear` is a piece that they were given, and `sold` the spare: that same piece, or the one that it replaced.
    `lost_tricks` says that their hand was emptied, and not whether it held anything.
    """

    seat: int
    before: Player
    after: Player
    tricks: int
    gear: str = ""
    sold: str = ""
    lost_tricks: bool = False


class Played(Struct, frozen=True, array_like=True, gc=False):
    """A spent trick, and what it came to: force, coins, tricks or levels."""

    seat: int
    trick: str
    amount: int


class RoundBegan(Event, frozen=True):
    """A round begins."""

    number: int


class Entered(Event, frozen=True):
    """A game with loot opens: its boss, and the head start of a large table."""

    boss: str
    changes: list[Change]


class Climbed(Event, frozen=True):
    """The party climbed to this floor, after a round."""

    floor: int


class Crowned(Event, frozen=True):
    """The crown passed to `seat` from `previous`. None is nobody."""

    seat: int | None
    previous: int | None


class DoorChosen(Event, frozen=True):
    """The hero chose a door. `card` and `gear` were behind the open one, where a lone win needed `least_roll`.

    `dodgers` are the seats that have passed that monster by, with this hero if they did. The boss has none.
    """

    seat: int
    opened: bool
    card: str
    gear: str
    least_roll: int
    dodgers: list[int]


class BossTired(Event, frozen=True):
    """The boss lost force against everyone, and has this much left."""

    boss: str
    force: int


class Met(Event, frozen=True):
    """The hero drew a monster, which shows a piece of `gear`, or the boss, or version 1's Merchant.

    `neighbours` says that only they are asked, and `jeers_count` why jeers add force, if they do.
    A monster that `gives_up` opens no window. `underdog` is the force that the hero adds for trailing.
    """

    seat: int
    card: str
    gear: str = ""
    neighbours: bool = False
    jeers_count: Literal["boss", "crown", "rowdy"] | None = None
    gives_up: bool = False
    underdog: int = 0


class Yielded(Event, frozen=True):
    """The monster just met gave up, which is a lone win for the hero."""

    seat: int
    monster: str
    changes: list[Change]


class MerchantCalled(Event, frozen=True):
    """The Merchant came between two rounds, with this piece among his wares."""

    gear: str


class Answered(Event, frozen=True):
    """The rivals have answered: false friends are among the helpers, and layers of tricks among the jeerers.

    In version 2, `prices` has what each helper asks, by seat.
    """

    helpers: list[int]
    jeerers: list[int]
    prices: dict[int, Price] = field(default_factory=dict)


class Countered(Event, frozen=True):
    """The hero named a lower `price` to a helper who had `asked` for more."""

    seat: int
    helper: int
    asked: Price
    price: Price


class Replied(Event, frozen=True):
    """The helper answered that counter-offer. If it was `accepted` the fight follows, and if not their offer goes."""

    seat: int
    helper: int
    asked: Price
    price: Price
    accepted: bool


class Fought(Event, frozen=True):
    """The hero fought; `attack` and `against` are the two sides' totals.

    The rest is for version 2: the helper's `price`, the `aid` that they truly gave, the force that `jeers` added,
    and `luck`, below zero if the worst of the rolls counted.
    """

    seat: int
    monster: str
    helper: int | None
    rolls: list[int]
    attack: int
    against: int
    played: list[Played]
    hecklers: list[int]
    changes: list[Change]
    price: Price | None = None
    aid: int = 0
    jeers: int = 0
    luck: int = 0

    @property
    def shouted_down(self) -> bool:
        """Whether the hero lost a fight that would have been won but for the jeers."""
        return self.against - self.jeers < self.attack <= self.against

    def tricks(self, content: Content, effect: Effect) -> list[Played]:
        """List the tricks played in the fight that have an effect."""
        return [one for one in self.played if content.tricks[one.trick].effect == effect]


class Fled(Event, frozen=True):
    """The hero ran: by a roll of the die, or with none by the trick `escape`.

    `curses` are the laid tricks that landed all the same. `modifier` is what effects added to the roll.
    """

    seat: int
    monster: str
    roll: int | None
    escape: str
    wasted: list[Played]
    hecklers: list[int]
    changes: list[Change]
    curses: list[Played] = field(default_factory=list)
    modifier: int = 0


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


EVENTS = (
    RoundBegan, Entered, Climbed, Crowned, Met, Yielded, MerchantCalled, Answered, Fought, Fled, Found, Traded, Fate,
    GameOver, DoorChosen, BossTired, Countered, Replied,
)  # fmt: skip
