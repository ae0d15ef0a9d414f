"""/settings channels."""

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.chat.commands import HALLS, Channels, Chosen, reply_to
from bot.chat.settings import SettingsCog, settings_group
from bot.chat.venue import DELETED
from bot.errors import RefusedError
from bot.sessions.preferences import Preferences

MOST_CHANNELS = 25
GameChannel = app_commands.Transform[Chosen, Channels(*HALLS, discord.ChannelType.forum)]


class ChannelCommands(SettingsCog):
    """Where games may start."""

    settings = settings_group()

    channels = app_commands.Group(name="channels", description="Where games may start", parent=settings)

    @channels.command(description="Allow games in a channel and its threads, and only in those so allowed")
    @app_commands.describe(channel="The channel to allow")
    async def add(self, interaction: discord.Interaction, channel: GameChannel) -> None:
        def change(chosen: Preferences) -> Preferences:
            guild_id = reply_to(interaction).guild_id
            listed = [one for one in chosen.channels if self.house.venues.unusable(guild_id, one) != DELETED]
            others = [one for one in listed if one != channel.id]
            if len(others) >= MOST_CHANNELS:
                raise RefusedError(f"At most {MOST_CHANNELS} channels can be listed. Remove one first.")
            return replace(chosen, channels=(*others, channel.id))

        await self._change(interaction, change)

    @channels.command(description="Take a channel off the list; with none left, games may start anywhere")
    @app_commands.describe(channel="The channel to take off")
    async def remove(self, interaction: discord.Interaction, channel: GameChannel) -> None:
        def change(chosen: Preferences) -> Preferences:
            if channel.id not in chosen.channels:
                raise RefusedError(
                    "That channel is not listed. To keep games out of it, add the ones that they may use."
                )
            return replace(chosen, channels=tuple(one for one in chosen.channels if one != channel.id))

        await self._change(interaction, change)

    @channels.command(description="Let games start in any channel")
    async def clear(self, interaction: discord.Interaction) -> None:
        await self._change(interaction, lambda chosen: replace(chosen, channels=()))
