"""Keeps the champion's role on the winners of the last season, and on nobody else that the bot gave it to."""

import logging
from collections.abc import Sequence
from functools import partial

import discord

from bot.chat.house import House
from bot.chat.transport.api import Api, CallError
from bot.sessions.events import Erasing
from bot.store.database import Database
from cogs.league.boards import OVERVIEW
from cogs.league.preferences import league_of
from cogs.seasons.role import store
from cogs.seasons.role.checks import why_out_of_reach, why_unfit
from cogs.seasons.role.store import Holder

log = logging.getLogger(__name__)


async def rightful_holders(database: Database, guild: discord.Guild) -> list[Holder]:
    """Return who should have the role now."""
    role = guild.get_role((await league_of(database, guild.id)).role_id or 0)
    if role is None or why_unfit(role):  # It may have gained permissions since it was chosen.
        return []
    return [Holder(guild.id, user_id, role.id) for user_id in await store.champions(database, guild.id, OVERVIEW)]


async def move_role(api: Api, database: Database, guild: discord.Guild, wanted: Sequence[Holder]) -> None:
    """Make the calls that are pending, if any. Each may be repeated, so after a failure or a kill, run this again.

    Changes that lack permission are skipped, and stay pending.
    """
    held = await store.holders(database, guild.id)
    for holder in (one for one in held if one not in wanted):
        if role := guild.get_role(holder.role_id):
            if why_out_of_reach(role):
                continue
            await database.write(store.mark(holder, given=False))
            await api.set_role(*holder, held=False)
        await database.write(store.drop(holder))
    for holder in wanted:
        role = guild.get_role(holder.role_id)
        if role and not (held.get(holder) or why_out_of_reach(role)):
            await database.write(store.add(holder))
            if holder in await store.holders(database, guild.id) and await api.set_role(*holder, held=True):
                await database.write(store.mark(holder, given=True))


async def note_erased_roles(house: House, event: Erasing) -> None:
    holders = await store.of_member(house.database, event.user_id)
    event.afterwards.append(partial(_take_from_erased, house, holders))


async def _take_from_erased(house: House, holders: Sequence[Holder]) -> None:
    """Take an erased member's roles back. Only a rate limit is waited out, since nothing is stored that names them."""
    for holder in holders:
        try:
            await house.api.set_role(*holder, held=False)
        except CallError as error:
            if error.retry_after:
                house.scheduler.after(holder, error.retry_after, partial(_take_from_erased, house, [holder]))
            else:
                log.warning("guild %s: the champion's role stays with an erased member: %s", holder.guild_id, error)
