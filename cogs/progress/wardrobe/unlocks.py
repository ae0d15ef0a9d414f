"""What can be worn, and what unlocks it. Unlocks are worked out from ranks, cards and achievements, never stored."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from bot.content.shipped import read
from bot.errors import InputError
from bot.language import tr, translated
from bot.store.database import Database
from cogs.league.boards import ALL_TIME
from cogs.league.scoring.achievements import achievements
from cogs.league.store import standings
from cogs.progress import renown, store
from cogs.progress.album.catalogue import full_pages, pages
from cogs.progress.wardrobe.store import Slot


class Item(Struct, frozen=True, forbid_unknown_fields=True):
    """Something to wear, with the key of the one rank, album page or achievement that unlocks it."""

    name: str
    rank: str = ""
    page: str = ""
    feat: str = ""

    def __post_init__(self) -> None:
        if sum(map(bool, (self.rank, self.page, self.feat))) != 1:
            raise ValueError("Give exactly one of rank, page and feat")

    @property
    def how(self) -> str:
        if self.rank:
            return tr("Reach the rank of {name}.", name=translated(_ranks()[self.rank].name))
        if self.page:
            return tr("Fill the album page “{page}”.", page=_page_titles()[self.page])
        return translated(achievements()[self.feat].how)


class Deeds(NamedTuple):
    """A member's renown, and the keys of their full pages and their achievements."""

    renown: int
    pages: Collection[str]
    feats: Collection[str]

    def unlock(self, item: Item) -> bool:
        if item.rank:
            return self.renown >= _ranks()[item.rank].renown
        return item.page in self.pages or item.feat in self.feats


@cache
def _ranks() -> Mapping[str, renown.Rank]:
    return {rank.key: rank for rank in renown.rules().ranks}


def _page_titles() -> Mapping[str, str]:
    return {page.key: page.title for page in pages()}


@cache
def items() -> Mapping[Slot, Mapping[str, Item]]:
    """Return each slot's items by key. One whose page has left the album, with a game's changed data, is left out."""
    listed = read("progress/unlocks.toml", dict[Slot, dict[str, Item]])
    for item in (item for some in listed.values() for item in some.values()):
        if (item.rank and item.rank not in _ranks()) or (item.feat and item.feat not in achievements()):
            raise InputError(
                f"data/progress/unlocks.toml: {item.name} takes {item.rank or item.feat}, which is unknown."
            )
    listed["title"] = {
        **{f"rank-{key}": Item(rank.name, rank=key) for key, rank in _ranks().items()},
        **listed.get("title", {}),
        **{f"feat-{key}": Item(feat.name, feat=key) for key, feat in achievements().items()},
    }
    return {
        slot: {key: item for key, item in some.items() if not item.page or item.page in _page_titles()}
        for slot, some in listed.items()
    }


def title_name(key: str) -> str:
    title = items()["title"].get(key)
    return translated(title.name) if title else ""


async def deeds_of(database: Database, guild_id: int, user_id: int) -> Deeds:
    cards = await store.cards(database, guild_id, user_id)
    amount = renown.total(await store.earned(database, guild_id, user_id), len(cards))
    return Deeds(amount, full_pages(cards), (await standings.profile(database, guild_id, user_id, ALL_TIME)).feats)
