"""Who is barred from a server's games. Their other rows stay as they are, and each board's query passes over them."""

from typing import NamedTuple

from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement


class Bar(NamedTuple):
    """A barred member. `moderator_id` is None once whoever barred them has been erased."""

    user_id: int
    moderator_id: int | None
    barred_at: int


class NewsItem(NamedTuple):
    """A bar set or lifted and not yet posted in the league's channel. A later one has a higher `number`."""

    guild_id: int
    number: int
    user_id: int
    name: str
    moderator_id: int
    moderator_name: str
    barred: int


_NEWS_COLUMNS = ", ".join(NewsItem._fields)


async def of_server(database: Database, guild_id: int) -> list[Bar]:
    """List a server's bars, the newest first."""
    sql = "SELECT user_id, moderator_id, barred_at FROM bars WHERE guild_id = ? ORDER BY barred_at DESC, user_id"
    return [Bar(*row) for row in await database.read(sql, guild_id)]


def put(guild_id: int, bar: Bar) -> Statement:
    sql = "INSERT INTO bars (guild_id, user_id, moderator_id, barred_at) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
    return sql, (guild_id, *bar)


def drop(guild_id: int, user_id: int) -> Statement:
    return "DELETE FROM bars WHERE guild_id = ? AND user_id = ?", (guild_id, user_id)


async def servers_with_news(database: Database) -> list[int]:
    """List the servers on this process's shards that have news."""
    rows = await database.read(f"SELECT DISTINCT guild_id FROM bar_news WHERE {database.shards.condition}")
    return [row[0] for row in rows]


async def oldest_news(database: Database, guild_id: int) -> NewsItem | None:
    rows = await database.read(
        f"SELECT {_NEWS_COLUMNS} FROM bar_news WHERE guild_id = ? ORDER BY number LIMIT 1", guild_id
    )
    return NewsItem(*rows[0]) if rows else None


def add_news(item: NewsItem) -> Statement:
    return f"INSERT INTO bar_news ({_NEWS_COLUMNS}) VALUES ({', '.join('?' * len(item))})", item


def drop_news(item: NewsItem) -> Statement:
    return "DELETE FROM bar_news WHERE guild_id = ? AND number = ?", (item.guild_id, item.number)


TABLES = (
    listing(
        "bars",
        "guild_id user_id",
        "moderator_id barred_at",
        "Servers that have barred you, which /privacy delete does not undo, and the bars that you set as a moderator.",
        # A bar is the server's decision. Neither the barred member nor the moderator lifts it by being erased.
        anonymise="UPDATE bars SET moderator_id = NULL WHERE moderator_id = ?",
        kept=True,
    ),
    listing(
        "bar_news",
        "guild_id number",
        "user_id name moderator_id moderator_name barred",
        "Bars set or lifted, on you or by you, that have yet to be posted in the league's channel.",
    ),
)
