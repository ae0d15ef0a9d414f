"""What happens in a duel."""

from msgspec import Struct

from bot.games.game import Event


class Unit(Struct, array_like=True, frozen=True):
    """A champion as it stands. `due` is the turn of each ability's next try; the rest lasts one turn."""

    hp: int
    shield: int
    due: tuple[int, ...]
    multiplier: int = 1
    stunned: bool = False


class Attempt(Struct, array_like=True, frozen=True):
    """An ability tried. If it worked, `amounts` has what each effect came to."""

    seat: int
    ability: str
    worked: bool
    amounts: tuple[int, ...] = ()


class Blow(Struct, array_like=True, frozen=True):
    """A weapon swung; only a stunned champion's does no damage."""

    seat: int
    damage: int


class Began(Event, frozen=True):
    """The champions take the field."""

    units: tuple[Unit, ...]


class TurnPlayed(Event, frozen=True):
    """A whole turn, and the units after it."""

    number: int
    attempts: tuple[Attempt, ...]
    blows: tuple[Blow, ...]
    units: tuple[Unit, ...]


class Decided(Event, frozen=True):
    """The end: on points if both still stand."""

    winner: int
    turns: int
    units: tuple[Unit, ...]


EVENTS = (Began, TurnPlayed, Decided)
