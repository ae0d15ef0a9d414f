"""The bars, and liftings of bars, that a league's channel has yet to be told of."""

from typing import NamedTuple

from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement


class Item(NamedTuple):
    """A `bar_news` row. Each of a server's has a higher `number` than the one before."""

    guild_id: int
    number: int
    user_id: int
    name: str
    moderator_id: int
    moderator_name: str
    barred: int


TABLES = [
    listing(
        "bar_news",
        "guild_id number",
        "user_id name moderator_id moderator_name barred",
        "Bars set or lifted, on you or by you, that have yet to be posted in the league's channel.",
    )
]
_COLUMNS = ", ".join(Item._fields)


async def servers(database: Database) -> list[int]:
    """List the servers on this process's shards that have any."""
    rows = await database.read(f"SELECT DISTINCT guild_id FROM bar_news WHERE {database.shards.condition}")
    return [row[0] for row in rows]


async def oldest(database: Database, guild_id: int) -> Item | None:
    rows = await database.read(f"SELECT {_COLUMNS} FROM bar_news WHERE guild_id = ? ORDER BY number LIMIT 1", guild_id)
    return Item(*rows[0]) if rows else None


def add(item: Item) -> Statement:
    return f"INSERT INTO bar_news ({_COLUMNS}) VALUES ({', '.join('?' * len(item))})", item


def drop(item: Item) -> Statement:
    return "DELETE FROM bar_news WHERE guild_id = ? AND number = ?", (item.guild_id, item.number)
