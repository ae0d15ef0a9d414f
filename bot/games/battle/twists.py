"""The twists of the daily Gauntlet, and the fight as one changes it."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from bot.games.battle.combat import Combat, Field
from bot.games.battle.events import EnemyTurn
from bot.games.battle.roster import RANGES, Calling, Enemy, Figure, Hero, Name, Roster, Spell, Weapon
from bot.games.dice import Dice
from bot.games.game import Event
from bot.games.numbers import Data, Percent, Positive, Word


class Affected(Event, frozen=True):
    """The twist added to the HP or the mana of the hero who had just struck, or took from them. They now have `hp`."""

    hero: int
    hp_change: int
    mana_change: int
    hp: int


def _held(figure: int, part: str) -> int:
    least, most = RANGES[part]
    return min(max(figure, least), most)


class Twist(Data, frozen=True, omit_defaults=True):
    """A change to the rules of a whole run. data/battle/gauntlet.toml says what each key does."""

    name: Name
    emoji: Annotated[str, Meta(max_length=10)]
    text: Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{0,120}\Z")]
    enemy_hp: Positive = 100
    enemy_damage: Positive = 100
    enemy_defense: Figure = 0
    minion: Enemy | None = None
    vengeance: Figure = 0
    aim: Literal["random", "weakest", "striker", "hidden"] = "random"
    weakest: Positive = 1
    weapon_power: Positive = 100
    full_mana: Figure | None = None
    classes: dict[Word, Calling] = field(default_factory=dict)
    spells: dict[Word, Spell] = field(default_factory=dict)
    thorns: Figure = 0
    leech: Percent = 0
    harvest: Figure = 0
    encore: bool = False
    rests: bool = True
    heals: Percent = 0
    mana: Percent = 0

    def enemy(self, usual: Enemy) -> Enemy:
        return replace(
            usual,
            hp=_held(usual.hp * self.enemy_hp // 100, "hp"),
            damage=_held(usual.damage * self.enemy_damage // 100, "damage"),
            defense=_held(usual.defense + self.enemy_defense, "defense"),
        )

    def avenging(self, roster: Roster, fallen: int) -> Roster:
        """Return a roster whose enemies hit harder for so many of them that have fallen."""
        if not (fury := self.vengeance * fallen):
            return roster
        return replace(roster, enemies=tuple(replace(one, damage=one.damage + fury) for one in roster.enemies))

    def weapon(self, usual: Weapon) -> Weapon:
        damage, magic = (_held(one * self.weapon_power // 100, "damage") for one in (usual.damage, usual.magic))
        return replace(usual, damage=damage, magic=magic)

    def hero(self, usual: Hero) -> Hero:
        if calling := self.classes.get(usual.calling):
            usual = replace(usual, hp=calling.hp, defense=calling.defense, mana=calling.mana)
        return replace(usual, mana=self.full_mana) if usual.mana and self.full_mana is not None else usual


PLAIN = Twist("", "", "")
"""Stands for the twist of a run that has none."""


class TwistedCombat(Combat):
    """A fight of the Gauntlet. With the plain twist, it differs from Classic only in that enemies show their aim."""

    def __init__(self, field: Field, dice: Dice, emit: Callable[[Event], None], twist: Twist) -> None:
        super().__init__(field, dice, emit)
        self.twist, self._goes_again = twist, False

    def _deed(self, hero: int, verb: str, target: int) -> None:
        before = [enemy.hp for enemy in self.fight.enemies]
        super()._deed(hero, verb, target)
        if verb != "attack" and self.laws.spells[verb].heals:
            return
        twist, enemy = self.twist, self.fight.enemies[target]
        if twist.aim == "striker":
            enemy.aim = hero
        self._goes_again = twist.encore and not enemy.hp
        drawn = (before[target] - enemy.hp) * twist.leech // 100
        self._affect(hero, drawn - twist.thorns if verb == "attack" else 0, 0 if enemy.hp else twist.harvest)

    def _affect(self, hero: int, hp: int, mana: int) -> None:
        state, full = self.fight.heroes[hero], self.roster.party[hero]
        hp, mana = min(max(hp, 1 - state.hp), full.hp - state.hp), min(mana, full.mana - state.mana)
        if hp or mana:
            state.hp, state.mana = state.hp + hp, state.mana + mana
            self.emit(Affected(hero, hp, mana, state.hp))

    def _enemy_turn(self, who: int) -> EnemyTurn:
        turn = super()._enemy_turn(who)
        if self.twist.aim == "striker" and turn.hero is not None:
            self.fight.enemies[who].aim = turn.hero
        return turn

    def _end_turn(self) -> None:
        if self._goes_again:
            self._dismiss_the_fallen()
        else:
            super()._end_turn()
        self._take_aim()

    def open(self) -> None:
        self._take_aim()
        super().open()

    def _take_aim(self) -> None:
        living = [] if self.twist.aim == "hidden" else self.field.living_heroes()
        if bullying := self.twist.aim == "weakest":
            living = sorted(living, key=lambda hero: self.fight.heroes[hero].hp)[: self.twist.weakest]
        for enemy in self.fight.enemies if living else ():
            if enemy.hp and enemy.aim not in living:
                enemy.aim = living[0] if bullying and len(living) == 1 else self.dice.pick(living)
