"""Who fights, with what, and the numbers that govern them."""

from typing import Annotated, Literal

from msgspec import Meta, field

from bot.errors import InputError, in_english, quoted
from bot.games.numbers import Data, Percent, Positive, Word
from bot.language import later, tr

Kind = Literal["Sword", "Axe", "Knife", "Staff", "Bow"]
Effect = Literal["burning", "poisoned", "paralysed"]
MOST = {"party": 4, "enemies": 8, "weapons": 12}
_PART_TITLES = {"party": later("Party"), "enemies": later("Enemies"), "weapons": later("Weapons")}
RANGES = {
    "hp": (1, 999),
    "weight": (1, 200),
    "defense": (0, 999),
    "damage": (0, 999),
    "magic": (0, 999),
    "mana": (0, 999),
}
Name = Annotated[str, Meta(pattern=r"^[^\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]{1,32}\Z")]
Figure = Annotated[int, Meta(ge=0, le=999)]
Weight = Annotated[int, Meta(ge=1, le=200)]


class Hero(Data, frozen=True, omit_defaults=True):
    """A member of the party."""

    name: Name
    calling: str = field(name="class")
    hp: Positive
    defense: Figure
    mana: Figure = 0


class Enemy(Data, frozen=True):
    """A foe."""

    name: Name
    hp: Positive
    defense: Figure
    weight: Weight
    damage: Figure


class Weapon(Data, frozen=True, omit_defaults=True):
    """A weapon of the inventory."""

    name: Name
    kind: Kind
    damage: Figure
    weight: Weight
    magic: Figure = 0


class Roster(Data, frozen=True):
    """A battle's set-up, which are also the Classic options. In a lobby it may still be incomplete."""

    party: tuple[Hero, ...] = ()
    enemies: tuple[Enemy, ...] = ()
    weapons: tuple[Weapon, ...] = ()


class Calling(Data, frozen=True):
    """A class, and its standard figures."""

    weapons: tuple[Kind, ...]
    hp: Positive
    defense: Figure
    mana: Figure = 0
    spells: tuple[Word, ...] = ()


class Spell(Data, frozen=True):
    """A spell. One that heals is cast on a hero, and any other on an enemy."""

    mana: Figure
    hits: bool = False
    heals: Percent = 0
    effect: Effect | None = None
    chance: Percent = 100


class Laws(Data, frozen=True):
    """The numbers of combat."""

    toy_weight: Weight
    quiet_turns: Positive
    most_turns: Positive
    burn_divisor: Positive
    poison_divisor: Positive
    classes: Annotated[dict[Word, Calling], Meta(min_length=1, max_length=25)]
    spells: dict[Word, Spell]

    def __post_init__(self) -> None:
        if any(spell not in self.spells for calling in self.classes.values() for spell in calling.spells):
            raise ValueError("A class has a spell that is not among the spells")
        if "attack" in self.spells or "equip" in self.spells:
            raise ValueError("A spell cannot be called attack or equip, which are moves already")


def part_name(part: str) -> str:
    """Return what an error calls a part of a set-up."""
    return in_english(part) or tr(_PART_TITLES[part])


def check_roster(laws: Laws, roster: Roster) -> None:
    for part, most in MOST.items():
        if not 1 <= (count := len(getattr(roster, part))) <= most:
            raise InputError(
                "A battle needs 1 to {most} in {part}, and this set-up has {count}.",
                most=most,
                part=part_name(part),
                count=count,
            )
    for hero in roster.party:
        if hero.calling not in laws.classes:
            raise InputError(
                "{name} is not a class. Choose from {classes}.",
                name=quoted(hero.calling),
                classes=", ".join(laws.classes),
            )
