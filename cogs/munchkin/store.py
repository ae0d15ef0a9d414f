"""A server's own names and faces for cards. The two are stored apart, since each may have its own author."""

from typing import Literal

from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement

Part = Literal["name", "face"]


async def load(database: Database, guild_id: int) -> dict[Part, dict[str, str]]:
    """Return the names and the faces, each by the card's usual name."""
    parts: dict[Part, dict[str, str]] = {"name": {}, "face": {}}
    for card, part, given in await database.read(
        "SELECT card, part, given FROM own_cards WHERE guild_id = ?", guild_id
    ):
        parts[part][card] = given
    return parts


def put(guild_id: int, card: str, part: Part, user_id: int, given: str) -> Statement:
    sql = (
        "INSERT INTO own_cards (guild_id, card, part, user_id, given) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (guild_id, card, part) DO UPDATE SET user_id = excluded.user_id, given = excluded.given"
    )
    return sql, (guild_id, card, part, user_id, given)


def drop(guild_id: int, card: str) -> Statement:
    return "DELETE FROM own_cards WHERE guild_id = ? AND card = ?", (guild_id, card)


TABLES = (
    listing("own_cards", "guild_id card part", "user_id given", "Names and faces that you gave to cards.", loaded=True),
)
