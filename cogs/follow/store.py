"""Which channels mirror which, and how far each mirror has got."""

from enum import IntEnum
from typing import NamedTuple

from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement

_COLUMNS = "guild_id, source_id, target_id, source_home, target_home, authority, progress"
_ONE = "guild_id = ? AND source_id = ? AND target_id = ?"


class Authority(IntEnum):
    """Who stands behind a follow. Only an `APPROVED` one may reach people who cannot see its source."""

    MEMBER = 0
    MODERATOR = 1
    APPROVED = 2


class Follow(NamedTuple):
    """A target channel that mirrors a source. A home is a thread's parent, or else the channel itself."""

    guild_id: int
    source_id: int
    target_id: int
    source_home: int
    target_home: int
    authority: int

    @property
    def key(self) -> tuple[int, int, int]:
        return self.guild_id, self.source_id, self.target_id


async def load(database: Database) -> list[tuple[Follow, bytes]]:
    return [(Follow(*row[:-1]), row[-1]) for row in await database.read(f"SELECT {_COLUMNS} FROM follows")]


def put(follow: Follow, progress: bytes) -> Statement:
    """Add a follow, or change the authority of one that exists."""
    sql = (
        f"INSERT INTO follows ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (guild_id, source_id, target_id) DO UPDATE SET authority = excluded.authority"
    )
    return sql, (*follow[:-1], int(follow.authority), progress)


def put_progress(follow: Follow, progress: bytes) -> Statement:
    return f"UPDATE follows SET progress = ? WHERE {_ONE}", (progress, *follow.key)


def drop(follow: Follow) -> Statement:
    return f"DELETE FROM follows WHERE {_ONE}", follow.key


TABLES = (listing("follows", "guild_id source_id target_id", "source_home target_home authority progress"),)
