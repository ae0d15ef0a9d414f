"""Weapons, fighters, and what two fighters are worth against each other."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from bot.errors import InputError, one_of, quoted
from bot.games.dice import Dice
from bot.games.numbers import Data, Positive, Word
from bot.language import tr, translated, trc

Archetype = Literal["long", "medium", "short"]
Bracket = Literal["long", "medium", "short", "wild"]
BRACKETS: tuple[Bracket, ...] = get_args(Bracket)
ATTRIBUTES = ("strength", "reach", "speed")
Names = Annotated[tuple[Word, ...], Meta(min_length=1, max_length=200)]


class Weapon(Data, frozen=True):
    """A weapon's dice, and the attribute points that a member who bears it may spend."""

    archetype: Archetype
    attack: Annotated[int, Meta(ge=1, le=6)]
    defense: Annotated[int, Meta(ge=0, le=6)]
    points: Annotated[int, Meta(ge=3, le=300)]

    def __post_init__(self) -> None:
        # Matches have no round cap, and two such weapons could parry each other all but for ever.
        if self.defense > self.attack + 2:
            raise ValueError("A weapon's defense may pass its attack by 2 at most")


class Content(Data, frozen=True):
    """Every number in the game, and the parts of generated fighters' names."""

    knockout: Annotated[int, Meta(ge=10, le=20)]
    highest: Annotated[int, Meta(ge=1, le=100)]
    names: Names
    epithets: Names
    weapons: Annotated[dict[Word, Weapon], Meta(max_length=25)]

    def weapons_for(self, bracket: Bracket) -> list[str]:
        return [name for name, weapon in self.weapons.items() if bracket in (weapon.archetype, "wild")]


class Fighter(Data, frozen=True):
    """A weapon, three attributes and the bracket entered."""

    weapon: str
    strength: Positive
    reach: Positive
    speed: Positive
    bracket: Bracket = "wild"

    @property
    def attributes(self) -> tuple[int, int, int]:
        return self.strength, self.reach, self.speed


class Rating(NamedTuple):
    """A fighter's dice for one match, and the attributes that added to them."""

    attack: int
    defense: int
    bonuses: tuple[str, ...] = ()


def rating(content: Content, fighter: Fighter, foe: Fighter) -> Rating:
    weapon = content.weapons[fighter.weapon]
    stronger, longer = fighter.strength > foe.strength, fighter.reach > foe.reach
    faster = fighter.speed > foe.speed and weapon.archetype != content.weapons[foe.weapon].archetype
    bonuses = tuple(name for name, held in zip(ATTRIBUTES, (stronger, longer, faster), strict=True) if held)
    return Rating(weapon.attack + stronger + faster, weapon.defense + longer + faster, bonuses)


class Favourite(NamedTuple):
    """The Jester's pick (0 or 1), why, and the attributes that it leads in."""

    side: int
    reason: Literal["attributes", "total", "first"]
    leads: tuple[str, ...]


def favourite(first: Fighter, second: Fighter) -> Favourite:
    gaps = [ours - theirs for ours, theirs in zip(first.attributes, second.attributes, strict=True)]
    leads = [tuple(name for name, gap in zip(ATTRIBUTES, gaps, strict=True) if gap * sign > 0) for sign in (1, -1)]
    if len(leads[0]) != len(leads[1]):
        side = int(len(leads[1]) > len(leads[0]))
        return Favourite(side, "attributes", leads[side])
    side = int(sum(gaps) < 0)
    return Favourite(side, "total" if sum(gaps) else "first", leads[side])


def generated(content: Content, bracket: Bracket, dice: Dice) -> Fighter:
    strength, reach, speed = (dice.below(content.highest) + 1 for _ in ATTRIBUTES)
    return Fighter(dice.pick(content.weapons_for(bracket)), strength, reach, speed, bracket)


def built(content: Content, bracket: Bracket, dice: Dice) -> Fighter:
    """Make a fighter who spends all of their weapon's points, as a member's may. Every such split is as likely."""
    weapon = dice.pick(content.weapons_for(bracket))
    strength, reach, speed = dice.pick(_splits(content.weapons[weapon].points, content.highest))
    return Fighter(weapon, strength, reach, speed, bracket)


@lru_cache(maxsize=32)
def _splits(points: int, highest: int) -> list[tuple[int, int, int]]:
    spent, values = min(points, len(ATTRIBUTES) * highest), range(1, highest + 1)
    return [(one, two, spent - one - two) for one, two in product(values, values) if spent - one - two in values]


def _attribute(content: Content, name: str, typed: str) -> int:
    if typed.strip() not in map(str, range(1, content.highest + 1)):
        raise InputError(
            "{attribute} must be a whole number from 1 to {highest}, not {typed}.",
            attribute=attribute_title(name),
            highest=content.highest,
            typed=quoted(typed),
        )
    return int(typed)


def typed_fighter(content: Content, weapon: str, attributes: list[str]) -> Fighter:
    weapon = one_of(content.weapons, weapon, "a weapon")
    if len(attributes) != len(ATTRIBUTES):
        raise InputError("Give strength, reach and speed, as in {weapon}:5,5,5.", weapon=weapon)
    strength, reach, speed = (_attribute(content, *pair) for pair in zip(ATTRIBUTES, attributes, strict=True))
    return Fighter(weapon, strength, reach, speed, content.weapons[weapon].archetype)


def parse_fighter(content: Content, text: str) -> Fighter:
    """Read `Halberd:5,5,5`. A weapon alone has middling attributes."""
    weapon, _, numbers = text.partition(":")
    middling = [str((content.highest + 1) // 2)] * len(ATTRIBUTES)
    return typed_fighter(content, weapon, numbers.replace(",", " ").split() or middling)


def check_points(content: Content, fighter: Fighter) -> None:
    spent, allowed = sum(fighter.attributes), content.weapons[fighter.weapon].points
    if spent > allowed:
        raise InputError(
            "A {weapon} allows {allowed} attribute points, and this spends {spent}.",
            weapon=translated(fighter.weapon),
            allowed=allowed,
            spent=spent,
        )


def builds(content: Content, weapon: str) -> Iterator[tuple[str, Fighter]]:
    """Offer ready-made ways to spend all of a weapon's points."""
    shapes = {
        tr("Balanced"): (1, 1, 1),
        tr("Strong"): (3, 1, 1),
        tr("Long-armed"): (1, 3, 1),
        tr("Quick"): (1, 1, 3),
        tr("Strong and long-armed"): (9, 9, 1),
    }
    seen = set()
    for name, weights in shapes.items():
        values = [1, 1, 1]
        for _ in range(min(content.weapons[weapon].points, 3 * content.highest) - 3):
            open_ones = [nth for nth in range(3) if values[nth] < content.highest]
            values[min(open_ones, key=lambda nth: values[nth] / weights[nth])] += 1
        fighter = Fighter(weapon, values[0], values[1], values[2], content.weapons[weapon].archetype)
        if fighter not in seen:
            seen.add(fighter)
            yield name, fighter


def bracket_name(bracket: str) -> str:
    """Return a bracket, or a kind of weapon, as one word in the language."""
    names = {
        "long": trc("bracket", "long"),
        "medium": trc("bracket", "medium"),
        "short": trc("bracket", "short"),
        "wild": trc("bracket", "wild"),
    }
    return names[bracket]


def attribute_title(attribute: str) -> str:
    titles = {
        "strength": trc("attribute", "Strength"),
        "reach": trc("attribute", "Reach"),
        "speed": trc("attribute", "Speed"),
    }
    return titles[attribute]
