"""The messages that have been posted in leagues' channels, or may have been."""

from typing import NamedTuple

from bot.store.database import Database
from bot.store.engines.base import Statement


class Post(NamedTuple):
    """A `league_posts` row. With no `message_id`, the send is in doubt."""

    guild_id: int
    topic: str
    channel_id: int
    after_id: int
    mark: int
    message_id: int | None = None


_COLUMNS = ", ".join(Post._fields)


async def load(database: Database, guild_id: int, topic: str) -> Post | None:
    rows = await database.read(f"SELECT {_COLUMNS} FROM league_posts WHERE guild_id = ? AND topic = ?", guild_id, topic)
    return Post(*rows[0]) if rows else None


async def known_since(database: Database, post: Post) -> set[int]:
    """Return the messages that came after a post was begun, and are known to be other posts."""
    sql = "SELECT message_id FROM league_posts WHERE guild_id = ? AND message_id > ?"
    return {row[0] for row in await database.read(sql, post.guild_id, post.after_id)}


async def latest_topics(database: Database, guild_id: int, first_word: str, most: int) -> list[str]:
    """List the topics that begin with a word, from the last to have been posted."""
    sql = (
        "SELECT topic FROM league_posts WHERE guild_id = ? AND topic BETWEEN ? AND ? AND topic LIKE ?"
        " AND message_id IS NOT NULL ORDER BY message_id + 0 DESC LIMIT ?"  # The range and the sum keep it on the key.
    )
    rows = await database.read(sql, guild_id, first_word, f"{first_word}z", f"{first_word} %", most)
    return [row[0] for row in rows]


async def servers_with(database: Database, first_word: str) -> list[int]:
    """List the servers that have a post whose topic begins with a word."""
    rows = await database.read("SELECT DISTINCT guild_id FROM league_posts WHERE topic LIKE ?", f"{first_word} %")
    return [row[0] for row in rows]


def drop(guild_id: int, topic: str) -> Statement:
    return "DELETE FROM league_posts WHERE guild_id = ? AND topic = ?", (guild_id, topic)


def put(post: Post) -> list[Statement]:
    sql = f"INSERT INTO league_posts ({_COLUMNS}) VALUES ({', '.join('?' * len(post))})"
    return [drop(post.guild_id, post.topic), (sql, post)]
