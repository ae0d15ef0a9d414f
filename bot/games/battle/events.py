"""What happens in a battle. Heroes, enemies and weapons are known by their place in the roster."""

from typing import Literal

from msgspec import Struct

from bot.games.battle.roster import Effect
from bot.games.game import Event

Phase = Literal["Waiting", "Decision", "Player", "Enemy", "End"]
Winner = Literal["party", "enemies"] | None


class Entered(Event, frozen=True):
    """The battle entered a phase; for Player and Enemy, `who` has the turn."""

    phase: Phase
    who: int | None = None


class Equipped(Event, frozen=True):
    """A hero took up a weapon."""

    hero: int
    weapon: int


class Struck(Event, frozen=True):
    """A hero attacked (with no weapon, the toy) or cast a spell at an enemy, who has `hp` left."""

    hero: int
    enemy: int
    weapon: int | None
    spell: str | None
    damage: int
    hp: int
    effect: Effect | None = None


class Healed(Event, frozen=True):
    """A hero healed one of the party, who now has `hp`."""

    hero: int
    ally: int
    spell: str
    gain: int
    hp: int


class EnemyTurn(Struct, frozen=True, array_like=True, gc=False):
    """An enemy's turn: what it suffered and its HP after, then its blow. With no `hero` it fell, or was paralysed."""

    enemy: int
    burn: int
    poison: int
    hp: int
    hero: int | None = None
    damage: int = 0
    hero_hp: int = 0


class Onslaught(Event, frozen=True):
    """A run of enemy turns. Between any two the battle passes through Waiting, Decision and Enemy again."""

    turns: list[EnemyTurn]


class Ended(Event, frozen=True):
    """The fight is over."""

    winner: Winner
    turns: int


EVENTS = (Entered, Equipped, Struck, Healed, Onslaught, Ended)
