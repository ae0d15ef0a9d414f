"""Servers' weekly cups."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.language import later, tr
from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement

MOST_CUPS = 5
USUAL_NAME = later("Weekly cup")


class Schedule(NamedTuple):
    """When and where a server holds a cup. `signup` is in minutes; `held_at` is the last opened cup's start.

    A cup with no `game` is the show. `number` orders a server's cups, and stays with a cup until it is cancelled.
    `announced` is 1 if whoever set it could create events in the server.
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
    number: int = 1
    name: str = USUAL_NAME
    announced: int = 0

    @property
    def own_name(self) -> str:
        """The name that a manager gave it, or an empty string."""
        return "" if self.name == USUAL_NAME else self.name

    @property
    def shown_name(self) -> str:
        """The name to show. The usual one is stored in English."""
        return self.own_name or tr(USUAL_NAME)

    @property
    def opens_at(self) -> int:
        return self.starts_at - 60 * self.signup


_COLUMNS = ", ".join(Schedule._fields)


async def load(database: Database, guild_id: int) -> list[Schedule]:
    """Return a server's cups, from the first."""
    rows = await database.read(f"SELECT {_COLUMNS} FROM cups WHERE guild_id = ? ORDER BY number", guild_id)
    return [Schedule(*row) for row in rows]


def named(cups: Sequence[Schedule], name: str | None) -> Schedule | None:
    """Find the cup of this name, in any case or, with no name, the first."""
    return next((cup for cup in cups if name is None or cup.name.casefold() == name.casefold()), None)


def numbered(cups: Sequence[Schedule], number: int) -> Schedule | None:
    return next((cup for cup in cups if cup.number == number), None)


async def every(database: Database) -> list[Schedule]:
    return [Schedule(*row) for row in await database.read(f"SELECT {_COLUMNS} FROM cups")]


def drop(schedule: Schedule) -> Statement:
    return "DELETE FROM cups WHERE guild_id = ? AND number = ?", (schedule.guild_id, schedule.number)


def put(schedule: Schedule) -> list[Statement]:
    values = ", ".join("?" * len(schedule))
    return [drop(schedule), (f"INSERT INTO cups ({_COLUMNS}) VALUES ({values})", schedule)]


TABLES = (
    listing(
        "cups",
        "guild_id number",
        "name channel_id weekday minute zone signup role_id starts_at held_at game format rounds announced",
    ),
)
