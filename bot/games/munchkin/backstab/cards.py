"""Backstab's content and options."""

from typing import Annotated, Literal

from msgspec import Meta

from bot.games.munchkin.table import MERCHANT
from bot.games.numbers import Amount, Data, Positive, Word

Copies = Annotated[int, Meta(ge=1, le=50)]
Few = Annotated[int, Meta(ge=0, le=4)]
Effect = Literal["boost", "rob", "filch", "betray", "ride", "bonus", "reroll", "mirror", "escape"]
OWN_EFFECTS = ("bonus", "reroll", "mirror", "escape")
FIGHT_EFFECTS = ("boost", "betray", "bonus")


class Calling(Data, frozen=True):
    """A class: its first coins, what it multiplies, what it adds to fight tricks, and the cards that cannot hurt it."""

    purse: Amount
    coins: Positive = 1
    healing: Positive = 1
    force: Positive = 1
    cunning: Amount = 0
    ignores: tuple[Word, ...] = ()


class Monster(Data, frozen=True):
    """A monster, or a gang that fights as one."""

    force: Amount
    levels: Amount
    loot: Amount
    damage: Amount
    copies: Copies


class Find(Data, frozen=True):
    """A card that takes effect without a fight. If it `favours` a class, no other gets its tricks."""

    copies: Copies
    coins: Amount = 0
    damage: Amount = 0
    heal: Amount = 0
    tricks: Few = 0
    favours: Word | None = None


class Trick(Data, frozen=True):
    """A secret card, for its holder's own fight or for a rival's."""

    effect: Effect
    copies: Copies
    power: Amount = 0

    @property
    def own(self) -> bool:
        return self.effect in OWN_EFFECTS

    def strength(self, calling: Calling) -> int:
        return self.power + calling.cunning * (self.effect in FIGHT_EFFECTS)


class Ware(Data, frozen=True):
    """Something that the Merchant sells: `gain` is force, tricks, or the HP at which a potion catches a fall."""

    price: Amount
    gain: Positive


class Wares(Data, frozen=True):
    """The Merchant's stall."""

    force: Ware
    trick: Ware
    potion: Ware


class Content(Data, frozen=True):
    """Every number in the game."""

    goal: Annotated[int, Meta(ge=2, le=999)]
    rounds: Annotated[int, Meta(ge=1, le=100)]
    force: Amount
    pair_force: Amount
    hp: Positive
    first_tricks: Few
    most_tricks: Annotated[int, Meta(ge=1, le=4)]
    window: Positive
    help: Amount
    heckle: Amount
    flee: Annotated[int, Meta(ge=1, le=6)]
    fall: Amount
    rise: Positive
    merchants: Annotated[int, Meta(ge=0, le=50)]
    wares: Wares
    classes: Annotated[dict[Word, Calling], Meta(min_length=1, max_length=25)]
    monsters: Annotated[dict[Word, Monster], Meta(min_length=1, max_length=25)]
    finds: Annotated[dict[Word, Find], Meta(max_length=25)]
    tricks: Annotated[dict[Word, Trick], Meta(max_length=25)]

    def deck(self) -> list[str]:
        # Sorted, so that the order of a record's keys cannot change the deal.
        cards: list[tuple[str, Monster | Find]] = [*self.monsters.items(), *self.finds.items()]
        return sorted([name for name, card in cards for _ in range(card.copies)] + [MERCHANT] * self.merchants)

    def trick_pile(self) -> list[str]:
        return sorted(name for name, trick in self.tricks.items() for _ in range(trick.copies))


class Options(Data, frozen=True):
    """Backstab has no house rules."""
