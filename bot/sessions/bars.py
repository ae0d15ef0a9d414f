"""Keeping the members whom a server has barred out of its games."""

from bot.errors import RefusedError
from bot.sessions.opening import Opening
from bot.sessions.session import Person
from bot.store import bars as sql
from bot.store.database import Database

BARRED = "You are barred from this server's games. You can still watch, and a moderator can lift the bar."


async def require_unbarred(database: Database, guild_id: int, person: Person) -> None:
    if await sql.among(database, guild_id, [person.id]):
        raise RefusedError(BARRED)


async def without_barred(database: Database, guild_id: int, host: Person, opening: Opening) -> Opening:
    """Refuse a barred host, or a challenge to a barred member. Other tables open without inviting those barred."""
    barred = await sql.among(database, guild_id, [host.id, *(one.id for one in opening.invited)])
    if host.id in barred:
        raise RefusedError(BARRED)
    if barred and opening.reserved:
        name = next(one.own_name for one in opening.invited if one.id in barred)
        raise RefusedError(f"{name} is barred from this server's games. Challenge someone else.")
    return opening._replace(invited=[one for one in opening.invited if one.id not in barred]) if barred else opening
