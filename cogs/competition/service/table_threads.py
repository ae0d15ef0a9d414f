"""The threads in which competitions' tables are played."""

import logging

import discord

from bot.chat.delivery.deliveries import Deliveries
from bot.chat.transport.api import Api, CallError
from bot.chat.transport.rate_limit import Rank
from bot.chat.venue import DELETED, LOCKED, Venues
from bot.sessions.live.tables import Table
from bot.sessions.session import Session
from cogs.competition.service.threads import NoThreadError

NAME = "🏆 Table {number}"
"""A thread keeps its name through rounds and competitions, since Discord allows few renames."""
log = logging.getLogger(__name__)


class TableThreads:
    """The chat's side of competitions."""

    def __init__(self, api: Api, venues: Venues, delivery: Deliveries) -> None:
        self._api, self._venues, self._delivery = api, venues, delivery

    def made_for(self, hub: Session, table_number: int) -> list[int]:
        guild, me = self._api.client.get_guild(hub.guild_id), self._api.client.user
        wanted = hub.channel_id, me and me.id, NAME.format(number=table_number)
        return [one.id for one in (guild.threads if guild else ()) if (one.parent_id, one.owner_id, one.name) == wanted]

    async def create(self, hub: Session, table_number: int) -> int:
        guild = self._api.client.get_guild(hub.guild_id)
        channel = guild.get_channel(hub.channel_id) if guild else None
        news = channel is not None and channel.type is discord.ChannelType.news
        try:
            # At the lowest rank, so that opening a round never holds up a game that is being played.
            return await self._api.create_thread(hub.channel_id, NAME.format(number=table_number), Rank.SHOW, news=news)
        except CallError as error:
            log.warning("session %s: Discord gave no thread for table %d: %s", hub.id, table_number, error)
            raise NoThreadError(error.retry_after) from error

    async def is_lost(self, guild_id: int, thread_id: int) -> bool:
        return await self._venues.obstacle(guild_id, thread_id) in (DELETED, LOCKED)

    def is_blocked(self, table: Table) -> bool:
        loop = self._delivery.loop_of(table)
        return loop is not None and loop.blocked

    async def abandon(self, table: Table) -> None:
        await self._delivery.abandon([table])
