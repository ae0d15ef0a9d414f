"""The content that version 2 adds: effects, gear, curses, and the numbers of its rules."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from bot.games.numbers import Amount, Data, Positive, Word

Slot = Literal["hat", "weapon", "boots"]
SLOTS: tuple[Slot, ...] = get_args(Slot)
Signed = Annotated[int, Meta(ge=-99, le=99)]
Emoji = Annotated[str, Meta(pattern=r"^[^\x00-\x20\x7f-\x9f]{1,16}\Z")]


class Effects(Data, frozen=True, omit_defaults=True):
    """What a monster, a piece of gear or a curse does to a player in a fight, which adds them all up.

    `force` is added to the player's side, and so is their class's entry in `suits`. `aid` is added to help, given or
    taken, and `flee` to the roll to flee. `armour` comes off a monster's damage. Each point of `luck` is one more die,
    of which the best counts, or below zero the worst. `rowdy` makes jeers count. The piece in a `numb` slot is idle.
    """

    force: Signed = 0
    suits: Annotated[dict[Word, Signed], Meta(max_length=25)] = field(default_factory=dict)
    aid: Signed = 0
    flee: Signed = 0
    armour: Amount = 0
    luck: Annotated[int, Meta(ge=-2, le=2)] = 0
    rowdy: bool = False
    numb: Slot | None = None


class BadStuff(Data, frozen=True, omit_defaults=True):
    """What happens to a player once: they `lose` a piece, one level, or all their coins or tricks, or catch a curse."""

    lose: Literal["hat", "weapon", "boots", "coins", "tricks", "level"] | None = None
    curse: Word | None = None


NO_EFFECTS, NO_BAD_STUFF = Effects(), BadStuff()


class Gear(Data, frozen=True, omit_defaults=True):
    """A piece of gear. Those that name the same `set` are stronger together."""

    emoji: Emoji
    floor: Positive
    slot: Slot
    effects: Effects
    set: Word | None = None


class Curse(Data, frozen=True):
    """Effects that a player bears until they win a fight."""

    emoji: Emoji
    effects: Effects


class Floor(Data, frozen=True):
    """A floor, and the average `level` at which the party climbs to it."""

    name: Word
    level: Positive


class Loot(Data, frozen=True, omit_defaults=True):
    """The numbers of version 2's rules, which data/munchkin/backstab.toml explains. Floors are numbered from 1."""

    floors: Annotated[tuple[Floor, ...], Meta(min_length=1, max_length=9)]
    monster_doors: Annotated[int, Meta(ge=1, le=200)]
    monsters_a_floor: Positive
    force_levels: Annotated[tuple[Positive, ...], Meta(max_length=25)]
    set_force: Amount
    spare_coins: Amount
    crown_level: Positive
    jeer_force: Amount
    most_jeer_force: Amount
    boss_wound: Amount
    neighbours_from: Positive
    head_start_from: Positive
    head_start_level: Positive
    merchant_every: Positive
    gear_price: Amount
    team_trick: bool = False
    most_underdog_force: Amount = 0
