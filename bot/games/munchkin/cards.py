"""Classic Munchkin's content and options."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from bot.errors import InputError, one_of, quoted
from bot.games.munchkin.table import MERCHANT, MunchkinSeating, Pick
from bot.games.numbers import Amount, Data, Positive, Word
from bot.games.seating import Vocabulary
from bot.language import later, number, tr

FEWEST_CARDS, MOST_CARDS, LARGEST_GANG = 5, 10_000, 20


class Calling(Data, frozen=True):
    """A class: what it multiplies, and the cards that cannot hurt it."""

    coins: Positive = 1
    healing: Positive = 1
    force: Positive = 1
    ignores: tuple[Word, ...] = ()


class Monster(Data, frozen=True):
    """A monster; with no damage given, it takes all of the loser's HP."""

    force: Amount
    loot: Amount
    damage: Amount | None = None
    drain: Amount = 0


class Find(Data, frozen=True):
    """A card that takes effect without a fight, for everyone or for one class only."""

    coins: Amount = 0
    damage: Amount = 0
    heal: Amount = 0
    only: Word | None = None


class Potion(Data, frozen=True):
    """One of the Merchant's wares."""

    price: Amount
    gain: Amount


class Gang(Data, frozen=True):
    """Monsters that are met in one turn."""

    gang: Annotated[tuple[str, ...], Meta(min_length=1, max_length=LARGEST_GANG)]


Card = str | Gang


class Copies(Data, frozen=True):
    """A line of the default deck."""

    card: Card
    copies: Positive


class Content(Data, frozen=True):
    """Every number in the game."""

    goal: Positive
    rounds: Positive
    force: Amount
    hp: Positive
    coins: Amount
    classes: Annotated[dict[Word, Calling], Meta(min_length=1, max_length=25)]
    monsters: dict[Word, Monster]
    finds: dict[Word, Find]
    health_potion: Potion
    force_potion: Potion
    deck: Annotated[tuple[Copies, ...], Meta(max_length=100)]

    def card_names(self) -> list[str]:
        return [*self.monsters, MERCHANT, *self.finds]


class Options(Data, frozen=True):
    """What the host chose; with no deck, the content's own."""

    deck: tuple[Card, ...] | None = None
    shuffle: bool = True
    ties: Literal["monster", "player"] = "monster"


def deck_of(content: Content, options: Options) -> Sequence[Card]:
    if options.deck is not None:
        return options.deck
    return [line.card for line in content.deck for _ in range(line.copies)]


def check_size(cards: int) -> None:
    if not FEWEST_CARDS <= cards <= MOST_CARDS:
        raise InputError(
            "A deck needs {fewest_cards} to {most_cards} cards, and this one has {cards}.",
            fewest_cards=FEWEST_CARDS,
            most_cards=number(MOST_CARDS),
            cards=number(cards),
        )


class ClassicSeating(MunchkinSeating):
    """Munchkin's seats, and a deck of known cards."""

    def vocabulary(self) -> Vocabulary:
        return {
            **super().vocabulary(),
            "deck": (self.content.card_names(), later("a card")),
            "gang": (self.content.monsters, later("a monster")),
        }

    def check(self, picks: Sequence[Pick]) -> None:
        super().check(picks)
        deck = deck_of(self.content, self.options)
        check_size(len(deck))
        for card in dict.fromkeys(deck):
            gang = isinstance(card, Gang)
            known = list(self.content.monsters) if gang else self.content.card_names()
            for name in card.gang if isinstance(card, Gang) else [card]:
                if name not in known:
                    meant = one_of(known, name, tr("a monster") if gang else tr("a card"))
                    raise InputError("Write the card {quoted} as {meant}.", quoted=quoted(name), meant=meant)
