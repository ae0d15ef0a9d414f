"""Servers' weekly cups."""

from typing import NamedTuple

from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement


class Schedule(NamedTuple):
    """When and where a server holds its cup. `signup` is in minutes; `held_at` is the last opened cup's start.

    A cup with no `game` is the show.
    """

    guild_id: int
    channel_id: int
    weekday: int
    minute: int
    zone: str
    signup: int
    role_id: int | None = None
    starts_at: int = 0
    held_at: int = 0
    game: str | None = None
    format: str | None = None
    rounds: int | None = None

    @property
    def opens_at(self) -> int:
        return self.starts_at - 60 * self.signup


_COLUMNS = ", ".join(Schedule._fields)


async def load(database: Database, guild_id: int) -> Schedule | None:
    rows = await database.read(f"SELECT {_COLUMNS} FROM cups WHERE guild_id = ?", guild_id)
    return Schedule(*rows[0]) if rows else None


async def every(database: Database) -> list[Schedule]:
    return [Schedule(*row) for row in await database.read(f"SELECT {_COLUMNS} FROM cups")]


def drop(guild_id: int) -> Statement:
    return "DELETE FROM cups WHERE guild_id = ?", (guild_id,)


def put(schedule: Schedule) -> list[Statement]:
    values = ", ".join("?" * len(schedule))
    return [drop(schedule.guild_id), (f"INSERT INTO cups ({_COLUMNS}) VALUES ({values})", schedule)]


TABLES = (
    listing("cups", "guild_id", "channel_id weekday minute zone signup role_id starts_at held_at game format rounds"),
)
