"""The arithmetic of the fight on the table, in any version, for the rules, the bots and the boards alike.

All of it comes from public facts and the hero's own trick. Rivals' tricks are unknown, so they are left out.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.games.munchkin.backstab.cards import Content, Monster
from bot.games.munchkin.backstab.gear import added_force, effects_on
from bot.games.munchkin.backstab.loot import NO_EFFECTS, Effects
from bot.games.munchkin.backstab.state import Player, Price, View


class Odds(NamedTuple):
    """The hero's side before the die, the monster's side, and the luck of the roll. The hero must come out higher."""

    attack: int
    against: int
    luck: int

    @property
    def least_roll(self) -> int:
        """Return the lowest roll that wins: 1 if any does, and 7 if none."""
        return min(max(self.against + 1 - self.attack, 1), 7)

    @property
    def chance(self) -> float:
        return chance_of(self.attack - self.against, self.luck)


class Share(NamedTuple):
    """What one player takes from a win."""

    levels: int
    coins: int
    gear: str


def chance_of(margin: float, luck: int = 0) -> float:
    """Return the chance that the roll, added to this margin, comes above zero."""
    if not -6 < margin < 0:
        return float(margin >= 0)
    one, dice = (6 + margin) / 6, 1 + abs(luck)
    return 1 - (1 - one) ** dice if luck > 0 else one**dice


def crown(content: Content, players: Sequence[Player]) -> int | None:
    """Return the seat that wears the crown: the sole leader, once high enough. Version 1 has none."""
    levels = [player.level for player in players]
    top = max(levels)
    return levels.index(top) if content.loot and top >= content.loot.crown_level and levels.count(top) == 1 else None


def monster_of(view: View) -> Monster:
    return view.content.monsters[view.table.card]


def why_jeers_count(view: View) -> Literal["boss", "crown", "rowdy"] | None:
    if monster_of(view).boss:
        return "boss"
    if crown(view.content, view.table.players) == view.table.hero:
        return "crown"
    return "rowdy" if any(one.rowdy for one in _effects(view, view.table.hero)) else None


def jeer_force(view: View, jeers: int) -> int:
    """Return what this many jeers add to the monster."""
    loot = view.content.loot
    return min(jeers * loot.jeer_force, loot.most_jeer_force) if loot and jeers and why_jeers_count(view) else 0


def neighbours_only(view: View) -> bool:
    """Return whether the window asks just the hero's two neighbours."""
    loot = view.content.loot
    return loot is not None and len(view.table.players) >= loot.neighbours_from and not why_jeers_count(view)


def asked(view: View) -> list[int]:
    """List the rivals whom this fight's window asks, whether or not they have answered."""
    hero, seats = view.table.hero, len(view.table.players)
    if neighbours_only(view):
        return sorted({(hero - 1) % seats, (hero + 1) % seats})
    return [seat for seat in range(seats) if seat != hero]


def underdog_force(view: View) -> int:
    """Return what the hero adds for trailing at a table of two, where no crowd can gang up on the leader."""
    loot, players, hero = view.content.loot, view.table.players, view.table.hero
    if not loot or len(players) != 2:
        return 0
    return min(max(players[1 - hero].level - players[hero].level, 0), loot.most_underdog_force)


def hero_force(view: View) -> int:
    """Return the hero's force against this monster's quirk, with an underdog's added."""
    content, hero = view.content, view.table.players[view.table.hero]
    calling, quirk = view.classes[view.table.hero], monster_of(view).effects
    force = hero.force + underdog_force(view)
    if not (quirk.force or quirk.numb or calling in quirk.suits):
        return force
    return force + added_force(content, calling, hero, quirk) - added_force(content, calling, hero)


def monster_force(view: View) -> int:
    """Return the monster's force before jeers. A boss has lost its fatigue, and the wounds that this hero dealt."""
    table, monster = view.table, monster_of(view)
    return max(monster.force - monster.boss * (table.boss_fatigue + table.players[table.hero].boss_wounds), 0)


def aid(view: View, helper: int | None = None) -> int:
    """Return what this seat's help adds, or with None the help of someone whose gear makes no difference."""
    effects = _effects(view, view.table.hero) + ([] if helper is None else _effects(view, helper))
    return max(view.content.help + sum(one.aid for one in effects), 0)


def odds(view: View, helper: int | None = None, trick: str = "", *, helped: bool = False) -> Odds:
    """Weigh the fight, with the jeers that the table shows: alone, with a true `helper`, or `helped` by anyone."""
    table, own = view.table, view.content.tricks.get(trick)
    attack = hero_force(view) + (aid(view, helper) if helped or helper is not None else 0)
    luck = sum(one.luck for one in _effects(view, table.hero))
    if own and own.effect == "bonus":
        attack += own.strength(view.callings[table.hero])
    if own and own.effect == "reroll":
        luck += 1
    return Odds(attack, monster_force(view) + jeer_force(view, len(table.jeerers)), luck)


def gives_up(view: View) -> bool:
    """Return whether the monster yields without a window."""
    return bool(view.content.loot) and why_jeers_count(view) not in ("boss", "crown") and odds(view).least_roll == 1


def damage(view: View, seat: int, *, fleeing: bool = False) -> int:
    """Return the HP that a loss, or a failed flight, costs the hero or a helper."""
    return max(monster_of(view).damage // (2 if fleeing else 1) - sum(one.armour for one in _effects(view, seat)), 0)


def may_flee(view: View) -> bool:
    """Return whether the hero may run. Before version 3, nobody flees from the boss."""
    return view.content.doors or not monster_of(view).boss


def flee_roll(view: View) -> int:
    """Return the lowest roll that escapes unhurt: 1 if any does, and 7 if none."""
    return min(max(view.content.flee - sum(one.flee for one in _effects(view, view.table.hero)), 1), 7)


def flee_chance(view: View) -> float:
    return (7 - flee_roll(view)) / 6


def hero_share(view: View, price: Price = "free") -> Share:
    """Return what a win leaves the hero after paying this price. A lone hero keeps what free help would leave."""
    content, table, monster = view.content, view.table, monster_of(view)
    top = content.goal - 1 if content.loot and not monster.boss else content.goal
    levels = min(max(monster.levels - (price == "level"), 0), top - table.players[table.hero].level)
    coins = 0 if price == "coins" else monster.loot * view.callings[table.hero].coins
    return Share(levels, coins, "" if price == "gear" else table.gear)


def hero_draws_trick(view: View, *, helped: bool) -> bool:
    """Return whether a win deals the hero a trick. A true helper always gets one."""
    loot = view.content.loot
    return loot is not None and helped == loot.team_trick and not monster_of(view).boss


def helper_share(view: View, helper: int, price: Price) -> Share:
    """Return what a win pays a helper at this price, besides the trick."""
    coins = monster_of(view).loot * view.callings[helper].coins if price == "coins" else 0
    return Share(int(price == "level"), coins, view.table.gear if price == "gear" else "")


def _effects(view: View, seat: int) -> list[Effects]:
    """List the effects on a player in this fight. The monster's quirk is on the hero alone."""
    quirk = monster_of(view).effects if seat == view.table.hero else NO_EFFECTS
    return effects_on(view.content, view.table.players[seat], quirk)
