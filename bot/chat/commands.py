"""The base of every cog, and the command tree that answers each command in time, errors included."""

import asyncio
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.house import House
from bot.chat.router import explain, receive
from bot.chat.transport.reply import Reply
from bot.content.zones import zones_like
from bot.language import speaking, tr
from bot.render.text import duration

MOST_CHOICES = 25
THREAD_HELP = "Play in a new thread"
HALLS = discord.ChannelType.text, discord.ChannelType.news, discord.ChannelType.voice, discord.ChannelType.stage_voice
TURNS = (15, 30, 60, 120, 300, 600, 1800, 3600, 4 * 3600, 12 * 3600, 86_400)
"""The lengths of a turn, in seconds, that commands offer."""
CLOCK_HELP = "How long a player has for a move; an hour or more is by post, in a thread (default: the server's)"
CLOCKS = [app_commands.Choice(name=duration(seconds), value=seconds) for seconds in TURNS]
Chosen = app_commands.AppCommandChannel | app_commands.AppCommandThread


def game_group() -> app_commands.Group:
    return app_commands.Group(name="game", description="The game in this channel")


def tournament_group() -> app_commands.Group:
    return app_commands.Group(name="tournament", description="The Jester's show, and competitions that members play")


def reply_to(interaction: discord.Interaction) -> Reply:
    reply: Reply = interaction.extras["reply"]
    return reply


async def suggest_zones(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = await asyncio.to_thread(zones_like, typed)
    return [app_commands.Choice(name=name, value=name) for name in names[:MOST_CHOICES]]


class Channels(app_commands.Transformer):
    """An option for a channel of these kinds, as Discord resolved it: with the member's permissions there."""

    def __init__(self, *kinds: discord.ChannelType) -> None:
        self._kinds = kinds

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [*self._kinds]

    async def transform(self, _: discord.Interaction, value: Chosen, /) -> Chosen:
        return value


class HouseCog(commands.Cog):
    """A cog that is given the house."""

    def __init__(self, house: House) -> None:
        self.house = house


class Tree(app_commands.CommandTree[Any]):
    """Makes a reply for each command, and turns its errors into private replies."""

    def add_command(self, command: Any, /, **options: Any) -> None:
        """Add a command. A group's subcommands join any earlier group of its name."""
        earlier = self.get_command(command.name)
        if isinstance(earlier, app_commands.Group) and isinstance(command, app_commands.Group):
            for subcommand in command.commands:
                earlier.add_command(subcommand)
        else:
            super().add_command(command, **options)

    def _from_interaction(self, interaction: discord.Interaction) -> None:
        """Start the task of a command or an autocomplete in the member's language. No public hook surrounds it."""
        with speaking(self.client.house.languages.of_member(interaction)):
            super()._from_interaction(interaction)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if self.client.house.gateway.too_late(interaction):
            return False
        if interaction.type is not discord.InteractionType.application_command:
            return True
        reply = interaction.extras["reply"] = receive(self.client.house, interaction)
        if interaction.guild_id is None:
            await reply.refuse(tr("I play in servers only. Try this in a server's channel."))
        return interaction.guild_id is not None

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        if "reply" not in interaction.extras:
            await super().on_error(interaction, error)
        elif isinstance(error, app_commands.CommandInvokeError):
            await explain(reply_to(interaction), error.original)
        else:
            await reply_to(interaction).refuse(
                tr("Discord sent an outdated form of that command. Reload Discord and try again.")
            )
