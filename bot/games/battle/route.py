"""A Gauntlet's numbers, the route that a draw fixes, and what rewards do to the party."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from bot.games.battle.combat import HeroState
from bot.games.battle.roster import Enemy, Figure, Hero, Kind, Laws, Name, Roster, Weapon
from bot.games.battle.twists import PLAIN, Twist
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


class Content(Data, frozen=True, omit_defaults=True):
    """The numbers of a Gauntlet. Those of version 1 have no twists."""

    combat: Laws
    party: Annotated[tuple[Hero, ...], Meta(min_length=1, max_length=4)]
    weapons: Annotated[tuple[Weapon, ...], Meta(min_length=1, max_length=6)]
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=7)]
    rests: Annotated[tuple[Reward, ...], Meta(min_length=1)]
    gear: Annotated[tuple[Reward, ...], Meta(min_length=2)]
    rising_hp: Positive
    fight_points: Positive
    screen: Screen
    twists: Annotated[tuple[Twist, ...], Meta(max_length=60)] = ()

    def __post_init__(self) -> None:
        if len({twist.name for twist in self.twists}) < len(self.twists):
            raise ValueError("Two twists have the same name")
        for twist in self.twists:
            _laws_under(self.combat, twist)  # Laws check themselves as they are made.


def _laws_under(laws: Laws, twist: Twist) -> Laws:
    changed: dict[str, Any] = {"classes": laws.classes | twist.classes, "spells": laws.spells | twist.spells}
    return Laws(**asdict(laws) | changed)


def split_draw(content: Content, draw: str) -> tuple[str, Twist]:
    """Read a draw as ROUTE/TWIST. One that names no twist, as those of version 1, is all route."""
    route, _, name = draw.partition("/")
    return next(((route, twist) for twist in content.twists if twist.name == name), (draw, PLAIN))


def twisted(content: Content, twist: Twist) -> Content:
    """Return the numbers as a twist leaves them."""
    if twist is PLAIN:
        return content
    minions = [(twist.minion,)] if twist.minion else []
    stages = [
        Stage(stage.name, (*(tuple(map(twist.enemy, pool)) for pool in stage.pools), *minions))
        for stage in content.stages
    ]
    gear = [replace(one, weapon=one.weapon and twist.weapon(one.weapon)) for one in content.gear]
    return replace(
        content,
        combat=_laws_under(content.combat, twist),
        weapons=tuple(map(twist.weapon, content.weapons)),
        stages=tuple(stages),
        rests=content.rests if twist.rests else (),
        gear=tuple(gear),
        twists=(),
    )


class Leg(Struct, frozen=True):
    """One fight of a route, and the rewards for winning it."""

    enemies: tuple[Enemy, ...]
    offer: tuple[Reward, ...]


def route_of(content: Content, draw: str) -> list[Leg]:
    """Draw every fight and offer. An offer has a rest, if there are any, and two pieces of gear.

    Gear repeats only if it runs out.
    """
    dice = Dice(draw, "route")
    gear = cycle(dice.shuffled(content.gear))
    legs = []
    for stage in content.stages:
        enemies = tuple(dice.pick(pool) for pool in stage.pools)
        rest = [dice.pick(content.rests)] if content.rests else []
        legs.append(Leg(enemies, (*rest, *islice(gear, 2))))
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
    """Return the party and its weapons as a reward leaves them."""
    return replace(
        roster,
        party=tuple(replace(one, hp=one.hp + reward.hp, defense=one.defense + reward.defense) for one in roster.party),
        weapons=(*(_improved(one, reward) for one in roster.weapons), *filter(None, [reward.weapon])),
    )


def with_respite(reward: Reward, twist: Twist) -> Reward:
    """Add to a reward what the twist restores after every fight."""
    return replace(reward, heals=reward.heals + twist.heals, mana=reward.mana + twist.mana)


def refreshed(party: Sequence[Hero], heroes: Sequence[HeroState], reward: Reward, rising_hp: int) -> list[HeroState]:
    """Return the heroes as they go into the next fight: the fallen get up, and then all have the reward."""
    return [
        HeroState(
            min((now.hp or rising_hp) + hero.hp * reward.heals // 100, hero.hp) + reward.hp,
            min(now.mana + hero.mana * reward.mana // 100, hero.mana),
            now.weapon,
        )
        for hero, now in zip(party, heroes, strict=True)
    ]
