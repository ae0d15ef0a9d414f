"""Moves the champion's role whenever something that decides it has changed."""

from functools import partial

import discord

from bot.chat.commands import HouseCog
from bot.chat.house import House, Plugin
from bot.chat.roles.champion import move_role
from bot.league.preferences import CHANGED, SEASONS_CLOSED
from bot.store import role_holders


class ChampionRoleCog(HouseCog):
    """Listens for new champions, new settings and changes to what the bot may do."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._watched: set[int] = set()
        """The servers that may have a role to move. The others' events cost no query."""

    async def cog_load(self) -> None:
        self._watched = await role_holders.servers(self.house.database)

    @HouseCog.listener(f"on_{CHANGED}")
    async def on_settings(self, guild_id: int) -> None:
        self._watched.add(guild_id)
        self._review(guild_id)

    @HouseCog.listener(f"on_{SEASONS_CLOSED}")
    async def on_winners(self, guild_id: int) -> None:
        self._review(guild_id)

    @HouseCog.listener("on_guild_join")
    @HouseCog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._review(guild.id)

    @HouseCog.listener("on_guild_channel_update")
    @HouseCog.listener("on_guild_role_update")
    @HouseCog.listener("on_guild_role_delete")
    @HouseCog.listener("on_member_update")
    async def on_permissions(self, *changed: discord.abc.GuildChannel | discord.Role | discord.Member) -> None:
        self._review(changed[-1].guild.id)

    def _review(self, guild_id: int) -> None:
        if guild_id in self._watched:
            self.house.news.run(guild_id, "the champion's role", partial(self._move, guild_id))

    async def _move(self, guild_id: int) -> None:
        if guild := self.house.api.client.get_guild(guild_id):
            await move_role(self.house.api, self.house.database, guild)


PLUGIN = Plugin(cog=ChampionRoleCog)
