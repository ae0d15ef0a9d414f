"""The threads in which a competition's tables are played."""

import logging
from collections.abc import Sequence

import discord

from bot.chat.house import House
from bot.chat.transport.api import CallError
from bot.chat.transport.rate_limit import Rank
from bot.chat.venue import DELETED, LOCKED
from bot.language import speaking, tr
from bot.sessions.live.tables import Table
from bot.sessions.session import Session
from bot.timing.backoff import Backoff
from cogs.competition.store import Claim

RETRIES = Backoff(5, 300)
log = logging.getLogger(__name__)


class Threads:
    """Finds threads for one competition. After Discord refuses a new one, it asks again less and less often."""

    def __init__(self, house: House) -> None:
        self._house = house
        self._failures = 0
        self._retry_at = 0.0

    @property
    def retry_in(self) -> float:
        return max(self._retry_at - self._house.scheduler.steady(), 0)

    async def find(self, hub: Session, number: int, claims: Sequence[Claim]) -> int | None:
        """Return the table's own thread, or else a new one, or else any of the competition's that is free."""
        own = [claim.thread_id for claim in reversed(claims) if claim.number == number]
        # Those found by name include one that was made just before a crash, and so never claimed.
        return (
            await self._first_free(hub, [*own, *self._named_for(hub, number)])
            or await self._create(hub, number)
            or await self._first_free(hub, [claim.thread_id for claim in claims])
        )

    async def is_lost(self, guild_id: int, thread_id: int) -> bool:
        return await self._house.venues.obstacle(guild_id, thread_id) in (DELETED, LOCKED)

    def is_blocked(self, table: Table) -> bool:
        """Return whether Discord is refusing a table's board."""
        loop = self._house.delivery.loop_of(table)
        return loop is not None and loop.blocked

    def _name(self, hub: Session, number: int) -> str:
        """Name a thread. It keeps the name through rounds and competitions, since Discord allows few renames."""
        with speaking(hub.language):
            return tr("🏆 Table {number}", number=number)

    def _named_for(self, hub: Session, number: int) -> list[int]:
        """List the open threads in a hub's channel that the bot made for tables with this number."""
        client = self._house.api.client
        guild = client.get_guild(hub.guild_id)
        wanted = hub.channel_id, client.user and client.user.id, self._name(hub, number)
        return [one.id for one in (guild.threads if guild else ()) if (one.parent_id, one.owner_id, one.name) == wanted]

    async def _first_free(self, hub: Session, thread_ids: Sequence[int]) -> int | None:
        for thread_id in dict.fromkeys(thread_ids):
            if thread_id not in self._house.tables.by_channel and not await self.is_lost(hub.guild_id, thread_id):
                return thread_id
        return None

    async def _create(self, hub: Session, number: int) -> int | None:
        if self.retry_in:
            return None
        api = self._house.api
        guild = api.client.get_guild(hub.guild_id)
        channel = guild.get_channel(hub.channel_id) if guild else None
        news = channel is not None and channel.type is discord.ChannelType.news
        try:
            # At the lowest rank, so that opening a round never holds up a game that is being played.
            thread_id = await api.create_thread(hub.channel_id, self._name(hub, number), Rank.SHOW, news=news)
        except CallError as error:
            log.warning("session %s: Discord gave no thread for table %d: %s", hub.id, number, error)
            self._failures += 1
            self._retry_at = self._house.scheduler.steady() + RETRIES.after(self._failures, error.retry_after)
            return None
        self._failures = 0
        return thread_id
