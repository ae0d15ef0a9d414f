"""Moves the champion's role whenever something that decides it has changed."""

import logging
from collections.abc import Sequence
from functools import partial

import discord

from bot.chat.commands import HouseCog
from bot.chat.events import MemberSeen
from bot.chat.house import House
from bot.chat.transport.api import CallError, FailureKind
from bot.sessions.events import MemberErased
from cogs.league.events import LeagueChanged
from cogs.league.news import News
from cogs.seasons.closing import SeasonsClosed
from cogs.seasons.role import store
from cogs.seasons.role.moving import move_role, rightful_holders
from cogs.seasons.role.store import Holder

RECHECK_SECONDS = 600
log = logging.getLogger(__name__)


class ChampionRoleCog(HouseCog):
    """Listens for new champions, new settings and changes to what the bot may do."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._watched: set[int] = set()
        """The servers that may have a role to move. The others' events cost no query."""
        self._champions: dict[int, Sequence[Holder]] = {}
        self._next_recheck: dict[int, float] = {}

    async def cog_load(self) -> None:
        events = self.house.events
        events.subscribe(LeagueChanged, lambda event: self._watch(event.guild_id))
        events.subscribe(MemberErased, lambda event: self._review(event.guild_id))
        events.subscribe(SeasonsClosed, lambda event: self._review(event.guild_id))
        events.subscribe(MemberSeen, self._member_seen)
        self._watched = await store.servers(self.house.database)

    def _watch(self, guild_id: int) -> None:
        self._watched.add(guild_id)
        self._review(guild_id)

    def _member_seen(self, event: MemberSeen) -> None:
        """Give the role again to a champion who is seen without it, as after leaving the server and coming back."""
        reply, now = event.reply, self.house.scheduler.steady()
        for holder in self._champions.get(reply.guild_id, ()):
            member = reply.member() if reply.person.id == holder.user_id else None
            if member and not member.get_role(holder.role_id) and now >= self._next_recheck.get(holder.guild_id, 0):
                self._next_recheck[holder.guild_id] = now + RECHECK_SECONDS
                self.house.scheduler.spawn(self._give_again(holder))

    async def _give_again(self, holder: Holder) -> None:
        await self.house.database.write(store.mark(holder, given=False))
        self._review(holder.guild_id)

    @HouseCog.listener("on_guild_join")
    @HouseCog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._review(guild.id)

    @HouseCog.listener("on_guild_channel_update")
    @HouseCog.listener("on_guild_role_create")
    @HouseCog.listener("on_guild_role_update")
    @HouseCog.listener("on_guild_role_delete")
    @HouseCog.listener("on_member_update")
    async def on_permissions(self, *changed: discord.abc.GuildChannel | discord.Role | discord.Member) -> None:
        self._review(changed[-1].guild.id)

    def _review(self, guild_id: int) -> None:
        if guild_id in self._watched:
            self.house.service(News).run(guild_id, "the champion's role", partial(self._move, guild_id))

    async def _move(self, guild_id: int) -> None:
        if (guild := self.house.api.client.get_guild(guild_id)) is None:
            return
        wanted = self._champions[guild_id] = await rightful_holders(self.house.database, guild)
        try:
            await move_role(self.house.api, self.house.database, guild, wanted)
        except CallError as error:
            if error.kind is not FailureKind.NEEDS_2FA:
                raise
            # No retry can help. The next event that concerns the role tries again.
            log.warning("guild %s: the champion's role needs 2FA on the account that owns this bot", guild_id)
