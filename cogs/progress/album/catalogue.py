"""The album's pages, made from the games' data, so that a new monster or twist is a new card."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from bot.content.shipped import content_of
from bot.games.battle import route
from bot.games.battle.gauntlet import Gauntlet
from bot.games.duel.showdown import Showdown
from bot.games.munchkin.backstab import cards
from bot.games.munchkin.backstab.rules import Backstab
from bot.language import language, tr, translated
from bot.render.art import face

Kind = Literal["monster", "gear", "enemy", "twist", "champion"]
PAGE_SIZE = 12


def card_key(kind: Kind, name: str) -> str:
    """Return the key under which a card is stored. It stays the same if the card moves to another page."""
    return f"{kind}:{name}"


class Collectible(NamedTuple):
    """A card of the album."""

    kind: Kind
    name: str
    emoji: str

    @property
    def key(self) -> str:
        return card_key(self.kind, self.name)


class Page(NamedTuple):
    """A page of cards, and `how` to earn them. Unlocks and buttons name it by its key."""

    key: str
    title: str
    how: str
    cards: tuple[Collectible, ...]

    def collected(self, owned: Collection[str]) -> int:
        return sum(card.key in owned for card in self.cards)


def pages() -> Sequence[Page]:
    return _pages(language())


@cache
def _pages(_language: str) -> Sequence[Page]:
    champions = content_of(Showdown).champions.items()
    showdown = Page(
        "champions",
        tr("Showdown champions"),
        tr("Win a Showdown with each champion."),
        tuple(Collectible("champion", name, one.emoji) for name, one in champions),
    )
    whole = [*_backstab(content_of(Backstab)), *_gauntlet(content_of(Gauntlet)), showdown]
    return tuple(part for page in whole for part in _split(page))


@cache
def collectibles() -> dict[str, Collectible]:
    """Return every card by its key, in the order of the pages."""
    return {card.key: card for page in pages() for card in page.cards}


def card_name(key: str) -> str:
    return key.partition(":")[2]


def full_pages(owned: Collection[str]) -> set[str]:
    """Return the keys of the pages that these cards fill."""
    return {page.key for page in pages() if page.collected(owned) == len(page.cards)}


def _backstab(content: cards.Content) -> Iterator[Page]:
    def monsters(floor: int) -> tuple[Collectible, ...]:
        names = (name for name, one in content.monsters.items() if one.floor == floor)
        return tuple(Collectible("monster", name, face("munchkin", name)) for name in names)

    floors = [*enumerate(content.loot.floors if content.loot else (), 1)]
    beat = tr("Beat each one in Backstab, as the hero or the helper.")
    for number, floor in floors:
        yield Page(f"monsters-{number}", tr("Monsters: {name}", name=translated(floor.name)), beat, monsters(number))
    yield Page("bosses", tr("Backstab bosses"), beat, monsters(0))
    for number, floor in floors:
        gear = (Collectible("gear", name, one.emoji) for name, one in content.gear.items() if one.floor == number)
        yield Page(
            f"gear-{number}",
            tr("Gear: {name}", name=translated(floor.name)),
            tr("Wear each piece in Backstab."),
            tuple(gear),
        )


def _gauntlet(content: route.Content) -> Iterator[Page]:
    def enemy(name: str) -> Collectible:
        return Collectible("enemy", name, face("battle", name))

    for number, stage in enumerate(content.stages, 1):
        enemies = dict.fromkeys(enemy(one.name) for pool in stage.pools for one in pool)
        yield Page(
            f"enemies-{number}",
            tr("Gauntlet: {name}", name=translated(stage.name)),
            tr("Fell each enemy in the Gauntlet."),
            tuple(enemies),
        )
    twists = [Collectible("twist", one.name, one.emoji) for one in content.twists]
    minions = [enemy(one.minion.name) for one in content.twists if one.minion]
    yield Page(
        "twists", tr("Gauntlet twists"), tr("Win a fight of the Gauntlet under each twist."), (*twists, *minions)
    )


def _split(page: Page) -> Iterator[Page]:
    """Continue a long page on further ones, and leave out an empty one."""
    for part, start in enumerate(range(0, len(page.cards), PAGE_SIZE), 1):
        sheet = page._replace(cards=page.cards[start : start + PAGE_SIZE])
        yield sheet if part == 1 else sheet._replace(key=f"{page.key}-part-{part}", title=f"{page.title} ({part})")
