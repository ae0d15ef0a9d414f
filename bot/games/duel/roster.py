"""Showdown's champions as data, and its two seats."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from bot.games.dice import Dice
from bot.games.duel.champions import Emoji, PairSeating, Pick
from bot.games.numbers import Data, Percent, Word

# No harm is ever 0, so every turn wears someone down; the upper bounds keep a pairing small enough to solve.
Harm = Annotated[int, Meta(ge=1, le=60)]
Trait = Annotated[int, Meta(ge=0, le=10)]


class Champion(Data, frozen=True):
    """A champion's figures: `power` is its ability's damage, and the fields after `emoji` are traits."""

    hp: Harm
    strike: Harm
    riposte: Harm
    ability: Word
    power: Harm
    emoji: Emoji = "🤺"
    shield: Trait = 0
    mend: Trait = 0
    curse: Trait = 0
    stuns: bool = False
    doubles: bool = False


class Content(Data, frozen=True):
    """The roster, and the numbers that hold for everyone."""

    champions: Annotated[dict[Word, Champion], Meta(min_length=1, max_length=12)]
    pelt: Harm
    sudden_turns: Annotated[int, Meta(ge=1, le=50)]
    bot_care: Percent


class ShowdownSeating(PairSeating):
    """Two players, who may take the same champion."""

    def newcomer(self, taken: Sequence[Pick], dice: Dice) -> Pick:
        return min(dice.shuffled([Pick(name) for name in self.content.champions]), key=taken.count)
