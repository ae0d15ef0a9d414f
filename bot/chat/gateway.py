"""What the gateway tells of channels and messages, as far as it matters to a table."""

import discord

from bot.chat.commands import HouseCog
from bot.chat.wire import Json


class Gateway(HouseCog):
    """Listens for chatter, deletions and changes of permission."""

    def count_messages(self, client: discord.Client) -> None:
        """Count new messages from the raw event. Building a Message for each, and for each edit, would be waste."""

        def created(data: Json) -> None:
            if data.get("webhook_id") or not client.user or int(data["author"]["id"]) != client.user.id:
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
        await self.house.delivery.abandon(self.house.delivery.tables_in(guild_id, channel_id))

    @HouseCog.listener("on_guild_channel_update")
    @HouseCog.listener("on_guild_role_update")
    @HouseCog.listener("on_member_update")
    async def on_permissions(self, _: object, after: discord.abc.GuildChannel | discord.Role | discord.Member) -> None:
        self.house.delivery.retry_blocked(after.guild.id)

    @HouseCog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.house.delivery.retry_blocked(event.guild_id)
