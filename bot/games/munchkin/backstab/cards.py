"""Backstab's content and options. A card's name is its key in the content.

What a later version adds is left out of a record where it is not used, so each is written with its own keys alone.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from bot.games.munchkin.backstab.loot import NO_BAD_STUFF, NO_EFFECTS, BadStuff, Curse, Effects, Emoji, Gear, Loot
from bot.games.munchkin.table import MERCHANT
from bot.games.numbers import Amount, Data, Positive, Word

Copies = Annotated[int, Meta(ge=1, le=50)]
Few = Annotated[int, Meta(ge=0, le=4)]
Effect = Literal["boost", "rob", "filch", "betray", "ride", "bonus", "reroll", "mirror", "escape", "curse"]
OWN_EFFECTS = ("bonus", "reroll", "mirror", "escape")
FIGHT_EFFECTS = ("boost", "betray", "bonus")
MONSTER_DOOR = "Monster"
"""The door card that stands for the next monster of the party's floor."""


class Calling(Data, frozen=True):
    """A class: its first coins, what it multiplies, what it adds to fight tricks, and the cards that cannot hurt it."""

    purse: Amount
    coins: Positive = 1
    healing: Positive = 1
    force: Positive = 1
    cunning: Amount = 0
    ignores: tuple[Word, ...] = ()


class Monster(Data, frozen=True, omit_defaults=True):
    """A monster, or a gang that fights as one. `loot` is its coins.

    In version 1 it has `copies` in the deck. In version 2 it has a `floor` or is a `boss`, and may have a quirk
    (`effects`) and `bad` stuff for a hero who loses.
    """

    force: Amount
    levels: Amount
    loot: Amount
    damage: Amount
    copies: Copies = 0
    emoji: Emoji = ""
    floor: Positive = 0
    boss: bool = False
    effects: Effects = NO_EFFECTS
    bad: BadStuff = NO_BAD_STUFF


class Find(Data, frozen=True):
    """A card that takes effect without a fight. If it `favours` a class, no other gets its tricks."""

    copies: Copies
    coins: Amount = 0
    damage: Amount = 0
    heal: Amount = 0
    tricks: Few = 0
    favours: Word | None = None
    given_bad: BadStuff | UnsetType = field(default=UNSET, name="bad")

    @property
    def bad(self) -> BadStuff:
        return NO_BAD_STUFF if self.given_bad is UNSET else self.given_bad


class Trick(Data, frozen=True):
    """A secret card, for its holder's own fight or for a rival's. A `curse` lays the curse of its own name."""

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

    def force_for(self, calling: Calling) -> int:
        return self.force.gain * calling.force


class Content(Data, frozen=True, omit_defaults=True):
    """Every number in the game. With `loot` it is played by version 2 of the rules, and with `doors` too by 3."""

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
    monsters: Annotated[dict[Word, Monster], Meta(min_length=1, max_length=100)]
    finds: Annotated[dict[Word, Find], Meta(max_length=25)]
    tricks: Annotated[dict[Word, Trick], Meta(max_length=25)]
    loot: Loot | None = None
    gear: Annotated[dict[Word, Gear], Meta(max_length=100)] = field(default_factory=dict)
    curses: Annotated[dict[Word, Curse], Meta(max_length=25)] = field(default_factory=dict)
    doors: bool = False

    def __post_init__(self) -> None:
        for fault in _loot_faults(self, self.loot) if self.loot else _plain_faults(self):
            raise ValueError(fault)

    def deck(self) -> list[str]:
        # Sorted, so that the order of a record's keys cannot change the deal.
        cards: list[tuple[str, Monster | Find]] = [*self.monsters.items(), *self.finds.items()]
        others = [MONSTER_DOOR] * self.loot.monster_doors if self.loot else [MERCHANT] * self.merchants
        return sorted([name for name, card in cards for _ in range(card.copies)] + others)

    def revival(self, calling: Calling) -> int:
        """Return the HP at which a potion catches this class's fall."""
        return min(self.wares.potion.gain * calling.healing, self.hp)

    def trick_levels(self, levels: int, level: int) -> int:
        """Return how many of a trick's levels a player at this level gains. No trick gives the last."""
        return min(levels, self.goal - 1 - level)

    def trick_pile(self) -> list[str]:
        return sorted(name for name, trick in self.tricks.items() for _ in range(trick.copies))


class Options(Data, frozen=True):
    """Backstab has no house rules."""


def _plain_faults(content: Content) -> Iterator[str]:
    """Find what content without `loot` cannot be played with."""
    if content.doors:
        yield "Two doors can be played only with a loot table"
    needing_loot = [*content.gear, *content.curses]
    needing_loot += [name for name, trick in content.tricks.items() if trick.effect == "curse"]
    needing_loot += [name for name, find in content.finds.items() if find.bad != NO_BAD_STUFF]
    for name, one in content.monsters.items():
        if one.floor or one.boss or one.effects != NO_EFFECTS or one.bad != NO_BAD_STUFF:
            needing_loot.append(name)
        elif not one.copies:
            yield f"{name} needs a number of copies"
    yield from (f"{name} can be played only with a loot table" for name in needing_loot)


def _loot_faults(content: Content, loot: Loot) -> Iterator[str]:
    """Find the cards that could never be drawn, the piles that would be empty, and names that mean nothing."""
    monsters, gear, floors = content.monsters, content.gear, range(1, len(loot.floors) + 1)
    names = Counter([MONSTER_DOOR, MERCHANT, *monsters, *gear, *content.finds, *content.curses])
    yield from (f"The name {name} is taken by another card" for name, count in names.items() if count > 1)
    if content.merchants:
        yield "With a loot table the Merchant is not in the deck, so merchants must be 0"
    for name, monster in monsters.items():
        if monster.copies or not monster.levels or (monster.floor if monster.boss else monster.floor not in floors):
            yield f"{name} needs levels, no copies, and either a floor from 1 to {floors[-1]} or boss = true"
    yield from (f"{name} needs a floor from 1 to {floors[-1]}" for name in gear if gear[name].floor not in floors)
    if not any(monster.boss for monster in monsters.values()):
        yield "One of the monsters must be a boss"
    stocked = {monster.floor for monster in monsters.values()} & {piece.floor for piece in gear.values()}
    yield from (f"Floor {floor} needs a monster and a piece of gear" for floor in floors if floor not in stocked)
    yield from _unknown_names(content)


def _unknown_names(content: Content) -> Iterator[str]:
    cursing: list[Monster | Find] = [*content.monsters.values(), *content.finds.values()]
    curses = [card.bad.curse for card in cursing if card.bad.curse]
    curses += [name for name, trick in content.tricks.items() if trick.effect == "curse"]
    yield from (f"{name} is not among the curses" for name in curses if name not in content.curses)
    lasting: list[Monster | Gear | Curse] = [
        *content.monsters.values(),
        *content.gear.values(),
        *content.curses.values(),
    ]
    suited = [name for card in lasting for name in card.effects.suits]
    yield from (f"{name} is not among the classes" for name in suited if name not in content.classes)
