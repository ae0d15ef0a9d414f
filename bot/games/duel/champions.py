"""Champions and their abilities as data, and who meets whom."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from bot.errors import InputError, one_of, quoted
from bot.games.dice import Dice
from bot.games.numbers import Data, Percent, Positive, Word
from bot.games.seating import Seating, Vocabulary

Emoji = Annotated[str, Meta(pattern=r"^[\u200d\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]{1,8}\Z")]


class Multiply(Data, frozen=True, tag_field="kind", tag="multiply"):
    """Multiplies the user's blow this turn."""

    amount: Annotated[int, Meta(ge=2, le=10)]


class Stun(Data, frozen=True, tag_field="kind", tag="stun"):
    """The foe deals no damage this turn."""


class Heal(Data, frozen=True, tag_field="kind", tag="heal"):
    """Gives the user HP back, up to what it began with."""

    amount: Positive


class Shield(Data, frozen=True, tag_field="kind", tag="shield"):
    """Adds to the user's shield."""

    amount: Positive


class Damage(Data, frozen=True, tag_field="kind", tag="damage"):
    """Hurts the foe at once, shield first."""

    amount: Positive


Effect = Multiply | Stun | Heal | Shield | Damage
"""A new kind also needs a case in `Classic._take_effect` and in `effect_words`; mypy reports a missing one."""


class Ability(Data, frozen=True):
    """Tried every `cooldown` turns; one roll decides all of its effects."""

    chance: Percent
    cooldown: Positive
    effects: Annotated[tuple[Effect, ...], Meta(min_length=1, max_length=3)]


class Champion(Data, frozen=True):
    """A duellist's figures."""

    hp: Positive
    weapon: Word
    damage: Positive
    shield: Annotated[int, Meta(ge=0, le=999)] = 0
    abilities: Annotated[tuple[Word, ...], Meta(max_length=3)] = ()
    emoji: Emoji = "🤺"


class Content(Data, frozen=True):
    """The roster. `turns` ends a duel that healing, shields or stuns would keep going for ever."""

    champions: Annotated[dict[Word, Champion], Meta(min_length=2, max_length=100)]
    abilities: Annotated[dict[Word, Ability], Meta(max_length=300)]
    turns: Annotated[int, Meta(ge=1, le=200)]

    def __post_init__(self) -> None:
        for name, champion in self.champions.items():
            for ability in champion.abilities:
                if ability not in self.abilities:
                    raise ValueError(f"{name} has the ability {ability}, which is not among the abilities")


class Options(Data, frozen=True):
    """A Classic duel has none: how its turns follow is the table's pace."""


class Pick(Data, frozen=True):
    """A seat's champion."""

    champion: str


class PairSeating(Seating[Any, Options, Pick]):
    """Two seats, for any ruleset whose content has `champions`."""

    def limits(self) -> tuple[int, int]:
        return 2, 2

    def choose(self, pick: Pick, others: Sequence[Pick], choice: str) -> Pick:
        return Pick(one_of(self.content.champions, choice, "a champion"))

    def vocabulary(self) -> Vocabulary:
        return {"champion": (self.content.champions, "a champion")}

    def check(self, picks: Sequence[Pick]) -> None:
        self.check_count(picks)
        for pick in picks:
            if pick.champion not in self.content.champions:
                meant = one_of(self.content.champions, pick.champion, "a champion")
                raise InputError("Write the champion {typed} as {meant}.", typed=quoted(pick.champion), meant=meant)


class DuelSeating(PairSeating):
    """Two champions who play themselves."""

    watched = True

    def newcomer(self, taken: Sequence[Pick], dice: Dice) -> Pick:
        return min(map(Pick, self.content.champions), key=taken.count)

    def bot_name(self, pick: Pick) -> str:
        return pick.champion

    def arrange(self, picks: Sequence[Pick], dice: Dice) -> tuple[Options, list[tuple[int | None, Pick]]]:
        """Keep the order, since the first seat strikes first."""
        return self.options, list(enumerate(picks))
