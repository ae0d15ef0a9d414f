"""Keeping the members whom a server has barred out of its games."""

from bot.chat.events import Admitting
from bot.chat.house import House
from bot.errors import RefusedError
from cogs.moderation import store as sql

BARRED = "You are barred from this server's games. You can still watch, and a moderator can lift the bar."


async def admit(house: House, event: Admitting) -> None:
    """Refuse a barred member, or a challenge to one. Other tables open without inviting those barred."""
    person, opening = event.reply.person, event.opening
    invited = opening.invited if opening else ()
    barred = await sql.among(house.database, event.reply.guild_id, [person.id, *(one.id for one in invited)])
    if person.id in barred:
        raise RefusedError(BARRED)
    if barred and opening and opening.reserved:
        name = next(one.own_name for one in invited if one.id in barred)
        raise RefusedError(f"{name} is barred from this server's games. Challenge someone else.")
    if barred and opening:
        event.opening = opening._replace(invited=[one for one in invited if one.id not in barred])
