"""A Gauntlet's numbers, the route that a draw fixes, and what rewards do to the party."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.games.battle.combat import HeroState
from bot.games.battle.roster import Enemy, Figure, Hero, Kind, Laws, Name, Roster, Weapon
from bot.games.dice import Dice
from bot.games.numbers import Data, Percent, Positive


class Reward(Data, frozen=True, omit_defaults=True):
    """A boon for the whole party. `damage` and `lighter` change weapons of these `kinds`, or with none all."""

    name: Name
    heals: Percent = 0
    mana: Percent = 0
    hp: Figure = 0
    defense: Figure = 0
    kinds: tuple[Kind, ...] = ()
    damage: Figure = 0
    lighter: Percent = 0
    magic: Figure = 0
    weapon: Weapon | None = None


class Stage(Data, frozen=True):
    """A fight's place, and a pool for each of its enemies to be drawn from."""

    name: Name
    pools: Annotated[tuple[Annotated[tuple[Enemy, ...], Meta(min_length=1)], ...], Meta(min_length=1, max_length=4)]


class Screen(Data, frozen=True):
    """A day's draw is fair if bots clear from `fewest` to `most` of its trial `runs`."""

    runs: Positive
    fewest: Figure
    most: Figure
    draws: Positive


class Content(Data, frozen=True):
    """The numbers of a Gauntlet."""

    combat: Laws
    party: Annotated[tuple[Hero, ...], Meta(min_length=1, max_length=4)]
    weapons: Annotated[tuple[Weapon, ...], Meta(min_length=1, max_length=6)]
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=7)]
    rests: Annotated[tuple[Reward, ...], Meta(min_length=1)]
    gear: Annotated[tuple[Reward, ...], Meta(min_length=2)]
    rising_hp: Positive
    fight_points: Positive
    screen: Screen


class Leg(Struct, frozen=True):
    """One fight of a route, and the rewards for winning it."""

    enemies: tuple[Enemy, ...]
    offer: tuple[Reward, ...]


def route_of(content: Content, draw: str) -> list[Leg]:
    """Draw every fight and offer. An offer has one rest and two pieces of gear, which repeat only if they run out."""
    dice = Dice(draw, "route")
    gear = cycle(dice.shuffled(content.gear))
    legs = [
        Leg(tuple(dice.pick(pool) for pool in stage.pools), (dice.pick(content.rests), *islice(gear, 2)))
        for stage in content.stages
    ]
    return [*legs[:-1], replace(legs[-1], offer=())]


def _improved(weapon: Weapon, reward: Reward) -> Weapon:
    if reward.kinds and weapon.kind not in reward.kinds:
        return weapon
    return replace(
        weapon,
        damage=weapon.damage + reward.damage,
        weight=max(weapon.weight * (100 - reward.lighter) // 100, 1),
        magic=weapon.magic + reward.magic * (weapon.kind == "Staff"),
    )


def outfitted(roster: Roster, reward: Reward) -> Roster:
    """Give the party and its weapons as a reward leaves them."""
    return replace(
        roster,
        party=tuple(replace(one, hp=one.hp + reward.hp, defense=one.defense + reward.defense) for one in roster.party),
        weapons=(*(_improved(one, reward) for one in roster.weapons), *filter(None, [reward.weapon])),
    )


def refreshed(party: Sequence[Hero], heroes: Sequence[HeroState], reward: Reward, rising_hp: int) -> list[HeroState]:
    """Give the heroes as they go into the next fight: the fallen get up, and then all have the reward."""
    return [
        HeroState(
            min((now.hp or rising_hp) + hero.hp * reward.heals // 100, hero.hp) + reward.hp,
            min(now.mana + hero.mana * reward.mana // 100, hero.mana),
            now.weapon,
        )
        for hero, now in zip(party, heroes, strict=True)
    ]
