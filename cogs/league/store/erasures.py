"""The keyed hashes by which a server knows, until its next midnight, that a member has erased their data."""

import hmac
from collections.abc import Collection

from bot.store.database import Database
from bot.store.engines.base import Statement


def digest(key: str, guild_id: int, user_id: int) -> str:
    """Hash a member's id. The result differs between servers, and cannot be traced without the key."""
    return hmac.new(key.encode(), f"{guild_id} {user_id}".encode(), "sha256").hexdigest()


def put(guild_id: int, digest: str, lapses_at: int) -> Statement:
    sql = (
        "INSERT INTO erasures (guild_id, digest, lapses_at) VALUES (?, ?, ?)"
        " ON CONFLICT (guild_id, digest) DO UPDATE SET lapses_at = excluded.lapses_at"
    )
    return sql, (guild_id, digest, lapses_at)


async def in_force(database: Database, guild_id: int, digests: Collection[str], now: float) -> dict[str, int]:
    """Return those of these hashes that are stored and have not lapsed, each with the time at which it will."""
    marks = ", ".join("?" * len(digests))
    sql = f"SELECT digest, lapses_at FROM erasures WHERE guild_id = ? AND digest IN ({marks})"
    return {row[0]: row[1] for row in await database.read(sql, guild_id, *digests) if row[1] > now}


async def first_lapse(database: Database) -> int | None:
    return next((row[0] for row in await database.read("SELECT MIN(lapses_at) FROM erasures")), None)


async def last_lapse(database: Database, guild_id: int) -> int | None:
    rows = await database.read("SELECT MAX(lapses_at) FROM erasures WHERE guild_id = ?", guild_id)
    return next((row[0] for row in rows), None)


def extend(guild_id: int, lapses_at: int) -> Statement:
    return "UPDATE erasures SET lapses_at = ? WHERE guild_id = ? AND lapses_at < ?", (lapses_at, guild_id, lapses_at)


def drop_lapsed(now: float) -> Statement:
    return "DELETE FROM erasures WHERE lapses_at <= ?", (int(now),)
