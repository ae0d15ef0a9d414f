"""Passes on what the gateway says of clicks, its connection, servers, channels and messages."""

import discord

from bot.chat.commands import HouseCog
from bot.chat.delivery.deliveries import RESUMED_PER_SECOND
from bot.chat.events import ChannelGone, PermissionsChanged, ThreadClosed
from bot.chat.house import Plugin
from bot.chat.router import on_click
from bot.chat.stale_controls import StaleControls
from bot.chat.transport.payloads import Json


class EventsCog(HouseCog):
    """Listens for clicks, outages, other messages, deletions and changes of permission."""

    async def cog_load(self) -> None:
        await self.house.languages.load()

    @HouseCog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            on_click(self.house, interaction)

    def _guilds_on(self, shard_id: int) -> list[int]:
        return [one for one in self.house.tables.by_guild if self.house.gateway.shard_of(one) == shard_id]

    @HouseCog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.house.gateway.shard_disconnected(shard_id)
        self.house.clocks.review(self._guilds_on(shard_id))

    @HouseCog.listener("on_shard_connect")
    @HouseCog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self.house.gateway.shard_connected(shard_id)
        self.house.clocks.review(self._guilds_on(shard_id))

    @HouseCog.listener()
    async def on_raw_ready(self, event: Json) -> None:
        shard_id, shard_count = event["shard"]
        self.house.retention.servers_listed(shard_id, shard_count, [int(guild["id"]) for guild in event["guilds"]])
        self.house.scheduler.spawn(self.house.erasure.catch_up())

    @HouseCog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Try the boards whose channel or server went missing during a disconnection, a few a second."""
        missing = []
        for guild_id in self._guilds_on(shard_id):
            guild = self.house.api.client.get_guild(guild_id)
            missing += [
                table
                for table in self.house.tables.by_guild[guild_id]
                if guild is None or not (guild.unavailable or guild.get_channel_or_thread(table.channel_id))
            ]
        for nth, table in enumerate(missing):
            self.house.delivery.redraw(table, after=nth / RESUMED_PER_SECOND)

    @HouseCog.listener("on_guild_join")
    @HouseCog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.house.retention.joined(guild.id)
        self.house.venues.note_empty_threads(guild)
        self.house.clocks.review([guild.id])
        self._permissions_changed(guild.id)

    @HouseCog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.house.clocks.review([guild.id])

    @HouseCog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.house.retention.left(guild.id)
        await self._gone(guild.id, None)

    @HouseCog.listener()
    async def on_raw_message(self, event: Json) -> None:
        self.house.venues.message_posted(int(event["channel_id"]))
        # Discord announces each thread that the bot opens with a line in the bot's name.
        if not self.house.api.sent(event) or event["type"] == discord.MessageType.thread_created.value:
            self.house.delivery.message_posted(int(event["channel_id"]), int(event["id"]))
        if cause := event.get("interaction_metadata"):
            self.house.delivery.answer_posted(int(event["channel_id"]), int(event["id"]), int(cause["id"]))

    @HouseCog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.house.delivery.messages_deleted(event.channel_id, {event.message_id})

    @HouseCog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.house.delivery.messages_deleted(event.channel_id, event.message_ids)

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

    async def _gone(self, guild_id: int, channel_id: int | None) -> None:
        self.house.events.publish(ChannelGone(guild_id, channel_id))
        await self.house.delivery.abandon(self.house.delivery.tables_in(guild_id, channel_id))

    @HouseCog.listener("on_guild_channel_update")
    @HouseCog.listener("on_guild_role_update")
    @HouseCog.listener("on_guild_role_create")
    @HouseCog.listener("on_guild_role_delete")
    @HouseCog.listener("on_member_update")
    async def on_permissions(self, *changed: discord.abc.GuildChannel | discord.Role | discord.Member) -> None:
        self._permissions_changed(changed[-1].guild.id)

    @HouseCog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self._permissions_changed(event.guild_id)
        state = event.data["thread_metadata"]
        if state["archived"] or state.get("locked"):
            self.house.events.publish(ThreadClosed(event.thread_id))

    def _permissions_changed(self, guild_id: int) -> None:
        self.house.events.publish(PermissionsChanged(guild_id))
        self.house.delivery.permissions_changed(guild_id)


PLUGIN = Plugin(cog=EventsCog, services=[StaleControls])
