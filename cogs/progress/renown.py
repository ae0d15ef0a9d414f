"""Renown, and the ranks that it reaches."""

from bisect import bisect_right
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from bot.content.shipped import read
from bot.store.database import Database
from cogs.progress import store

Amount = Annotated[int, Meta(ge=0, le=1_000_000)]


class Rank(Struct, frozen=True, forbid_unknown_fields=True):
    """A rank, and the renown that it takes."""

    key: str
    name: str
    renown: Amount


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of data/progress/renown.toml."""

    game: Amount
    daily_cap: Amount
    quest: Amount
    card: Amount
    ranks: list[Rank]

    def __post_init__(self) -> None:
        steps = [rank.renown for rank in self.ranks]
        if steps[:1] != [0] or steps != sorted(set(steps)):
            raise ValueError("The first rank must take 0 renown, and each other more than the one before")


@cache
def rules() -> Rules:
    return read("progress/renown.toml", Rules)


def rank_at(amount: int) -> int:
    """Return the index of the highest rank that this much renown reaches."""
    return bisect_right(rules().ranks, amount, key=lambda rank: rank.renown) - 1


def after_game(before: store.Earned, day: str, quests: int) -> store.Earned:
    """Add a game of this day, as far as the daily cap allows, and the quests that it finished."""
    spent = 0 if day > before.day else before.day_renown
    gain = max(0, min(rules().game, rules().daily_cap - spent))
    return store.Earned(before.renown + gain + quests * rules().quest, max(day, before.day), spent + gain)


def total(earned: store.Earned, cards: int) -> int:
    """Return a member's whole renown. That of cards is never stored, so no card can be counted twice."""
    return earned.renown + cards * rules().card


async def of(database: Database, guild_id: int, user_id: int) -> int:
    return total(await store.earned(database, guild_id, user_id), len(await store.cards(database, guild_id, user_id)))
