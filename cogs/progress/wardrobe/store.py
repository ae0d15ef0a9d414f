"""What each member has chosen to wear."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from bot.render.regalia import Arms
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.league.store.hidden import unbarred

Slot = Literal["title", "colour", "metal", "charge"]


class Worn(NamedTuple):
    """The key of a member's choice for each slot, or an empty string."""

    title: str = ""
    colour: str = ""
    metal: str = ""
    charge: str = ""

    @property
    def arms(self) -> Arms:
        return Arms(self.colour, self.metal, self.charge)


async def worn_by(database: Database, guild_id: int, users: Collection[int] | None = None) -> dict[int, Worn]:
    """Return the choices of some members, or of all in a server, by user id. A barred member has none."""
    among = "" if users is None else f" AND user_id IN ({', '.join('?' * len(users))})"
    rows = await database.read(
        "SELECT user_id, title, colour, metal, charge FROM progress_worn"
        f" WHERE guild_id = ? AND {unbarred('progress_worn')}{among}",
        guild_id,
        *(users or ()),
    )
    return {user_id: Worn(*keys) for user_id, *keys in rows}


async def worn(database: Database, guild_id: int, user_id: int) -> Worn:
    return (await worn_by(database, guild_id, [user_id])).get(user_id, Worn())


def wear(guild_id: int, user_id: int, slot: Slot, key: str) -> Statement:
    sql = (
        f"INSERT INTO progress_worn (guild_id, user_id, {slot}) VALUES (?, ?, ?)"
        f" ON CONFLICT (guild_id, user_id) DO UPDATE SET {slot} = excluded.{slot}"
    )
    return sql, (guild_id, user_id, key)
