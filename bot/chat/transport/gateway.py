"""What the gateway tells of its connection, servers, channels and messages, as far as it matters to a table."""

import discord

from bot.chat.commands import HouseCog
from bot.chat.transport.payloads import Json
from bot.render.mirrors import SIGN
from bot.store.shards import shard_of


class Gateway(HouseCog):
    """Listens for outages, chatter, deletions and changes of permission."""

    async def cog_load(self) -> None:
        self.connected: set[int] = set()
        self.house.delivery.clocks.reachable = self._reachable
        await self.house.delivery.follows.load()

    def _shard_of(self, guild_id: int) -> int:
        return shard_of(guild_id, self.house.api.client.shard_count or 1)

    def _guilds_on(self, shard_id: int) -> list[int]:
        return [guild_id for guild_id in self.house.tables.by_guild if self._shard_of(guild_id) == shard_id]

    def _reachable(self, guild_id: int) -> bool:
        guild = self.house.api.client.get_guild(guild_id)
        return self._shard_of(guild_id) in self.connected and not (guild and guild.unavailable)

    @HouseCog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.connected.discard(shard_id)
        self.house.delivery.clocks.review(self._guilds_on(shard_id))

    @HouseCog.listener("on_shard_connect")
    @HouseCog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self.connected.add(shard_id)
        self.house.delivery.clocks.review(self._guilds_on(shard_id))

    @HouseCog.listener("on_guild_unavailable")
    @HouseCog.listener("on_guild_join")
    @HouseCog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.house.delivery.clocks.review([guild.id])
        self.house.delivery.retry_blocked(guild.id)

    @HouseCog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Look in on the tables whose channel or server went missing while nobody listened."""
        missing = []
        for guild_id in self._guilds_on(shard_id):
            guild = self.house.api.client.get_guild(guild_id)
            missing += [
                table
                for table in self.house.tables.by_guild[guild_id]
                if guild is None or not (guild.unavailable or guild.get_channel_or_thread(table.channel_id))
            ]
        self.house.delivery.probe(missing)

    def count_messages(self, client: discord.Client) -> None:
        """Count new messages from the raw event. Building a Message for each, and for each edit, would be waste."""

        def created(data: Json) -> None:
            own = client.user and int(data["author"]["id"]) == client.user.id and not data.get("webhook_id")
            if not own or data["content"].startswith(SIGN):
                self.house.delivery.chatter(int(data["channel_id"]), int(data["id"]))

        parsers = client._connection.parsers
        parsers["MESSAGE_CREATE"], parsers["MESSAGE_UPDATE"] = created, lambda _: None

    @HouseCog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.house.delivery.deleted(event.channel_id, {event.message_id})

    @HouseCog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.house.delivery.deleted(event.channel_id, event.message_ids)

    @HouseCog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._gone(channel.guild.id, channel.id)
        for table in self.house.delivery.tables_in(channel.guild.id):
            thread = channel.guild.get_thread(table.channel_id)
            if thread and thread.parent_id == channel.id:
                await self._gone(channel.guild.id, thread.id)

    @HouseCog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._gone(event.guild_id, event.thread_id)

    @HouseCog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._gone(guild.id, None)

    async def _gone(self, guild_id: int, channel_id: int | None) -> None:
        self.house.delivery.follows.gone(guild_id, channel_id)
        await self.house.delivery.abandon(self.house.delivery.tables_in(guild_id, channel_id))

    @HouseCog.listener("on_guild_channel_update")
    @HouseCog.listener("on_guild_role_update")
    @HouseCog.listener("on_member_update")
    async def on_permissions(self, _: object, after: discord.abc.GuildChannel | discord.Role | discord.Member) -> None:
        self.house.delivery.retry_blocked(after.guild.id)

    @HouseCog.listener("on_guild_role_delete")
    @HouseCog.listener()
    async def on_guild_role_create(self, role: discord.Role) -> None:
        self.house.delivery.retry_blocked(role.guild.id)

    @HouseCog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.house.delivery.retry_blocked(event.guild_id)
