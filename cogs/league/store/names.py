"""What each server calls the members of its league."""

from collections.abc import Sequence

from bot.content.text import clean_name
from bot.language import later, tr
from bot.store.database import Database
from bot.store.engines.base import Statement

UNKNOWN = later("Someone")


def enrol(guild_id: int, user_id: int, name: str, username: str) -> Statement:
    """Add a member who is not in the league yet."""
    sql = (
        "INSERT INTO league_players (guild_id, user_id, name, username, streak) VALUES (?, ?, ?, ?, 0)"
        " ON CONFLICT DO NOTHING"
    )
    return sql, (guild_id, user_id, name, username)


def rename(guild_id: int, user_id: int, name: str, username: str) -> Statement:
    """Bring a member's names up to date. It stores nothing of someone who is not in the league."""
    sql = (
        "UPDATE league_players SET name = ?, username = ?"
        " WHERE guild_id = ? AND user_id = ? AND (name <> ? OR username <> ?)"
    )
    return sql, (name, username, guild_id, user_id, name, username)


def tagged(user_id: int, name: str, username: str) -> str:
    """Tell a member from a namesake: by their username or, until that is known, by the end of their id."""
    return f"{name} ({username or f'…{user_id % 10_000:04}'})"


async def listed_names(database: Database, guild_id: int, users: Sequence[int]) -> dict[int, str]:
    """Return the names by which to list a page of members: visible, and unlike any other in the league."""
    if not users:
        return {}
    rows = await database.read(
        "SELECT p.user_id, p.name, p.username, EXISTS (SELECT 1 FROM league_players other"
        " WHERE other.guild_id = p.guild_id AND lower(other.name) = lower(p.name) AND other.user_id <> p.user_id)"
        f" FROM league_players p WHERE p.guild_id = ? AND p.user_id IN ({', '.join('?' * len(users))})",
        *(guild_id, *users),
    )
    names = {}
    for user_id, stored, username, shared in rows:
        if name := clean_name(stored):
            names[user_id] = tagged(user_id, name, username) if shared else name
        else:
            names[user_id] = username or tagged(user_id, tr(UNKNOWN), "")
    return names
