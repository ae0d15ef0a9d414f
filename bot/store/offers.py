"""Offers to open a table in a thread."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database import Database
from bot.store.engines.base import Statement


class Offer(NamedTuple):
    """An `offers` row."""

    id: int
    guild_id: int
    lapses_at: int
    opening: bytes


_ADD_MEMBER = "INSERT INTO offer_members (offer, user_id, guild_id, own) VALUES (?, ?, ?, ?)"


def add(offer: Offer, owner: int, named: Iterable[int]) -> list[Statement]:
    return [
        ("INSERT INTO offers (id, guild_id, lapses_at, opening) VALUES (?, ?, ?, ?)", offer),
        *((_ADD_MEMBER, (offer.id, one, offer.guild_id, int(one == owner))) for one in {owner, *named}),
    ]


async def load(database: Database, offer_id: int, owner: int, now: int) -> bytes | None:
    rows = await database.read(
        "SELECT opening FROM offers JOIN offer_members ON offer = id"
        " WHERE id = ? AND user_id = ? AND own = 1 AND lapses_at > ?",
        offer_id,
        owner,
        now,
    )
    return bytes(rows[0][0]) if rows else None


def drop(offer_id: int) -> list[Statement]:
    return [
        ("DELETE FROM offers WHERE id = ?", (offer_id,)),
        ("DELETE FROM offer_members WHERE offer = ?", (offer_id,)),
    ]


def drop_lapsed(now: int) -> list[Statement]:
    return [
        ("DELETE FROM offer_members WHERE offer IN (SELECT id FROM offers WHERE lapses_at <= ?)", (now,)),
        ("DELETE FROM offers WHERE lapses_at <= ?", (now,)),
    ]


def keep_newest(owner: int, most: int) -> list[Statement]:
    """Delete all but the latest offers that were made to a member."""
    own = "SELECT offer FROM offer_members WHERE user_id = ? AND own = 1"
    older, values = f"{own} AND offer NOT IN ({own} ORDER BY offer DESC LIMIT ?)", (owner, owner, most)
    return [
        (f"DELETE FROM offers WHERE id IN ({older})", values),
        (f"DELETE FROM offer_members WHERE offer IN ({older})", values),
    ]


def drop_naming(user_id: int) -> list[Statement]:
    """Delete the offers that hold anything of a member's."""
    naming = "SELECT offer FROM offer_members WHERE user_id = ?"
    return [
        (f"DELETE FROM offers WHERE id IN ({naming})", (user_id,)),
        (f"DELETE FROM offer_members WHERE offer IN ({naming})", (user_id,)),
    ]
