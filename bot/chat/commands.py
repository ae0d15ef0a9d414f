"""What every cog stands on: an answer in time for each command, errors included."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.house import House, explain
from bot.chat.reply import Reply

THREAD_HELP = "Play in a new thread"


def reply_to(interaction: discord.Interaction) -> Reply:
    reply: Reply = interaction.extras["reply"]
    return reply


class HouseCog(commands.Cog):
    """A cog with the house at hand."""

    def __init__(self, house: House) -> None:
        self.house = house


class Tree(app_commands.CommandTree[Any]):
    """Starts each command's watchdog, and turns its errors into private replies."""

    house: House

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if interaction.type is not discord.InteractionType.application_command:
            return True
        reply = interaction.extras["reply"] = Reply(interaction, self.house.scheduler)
        if interaction.guild_id is None:
            await reply.refuse("I play in servers only. Try this in a server's channel.")
        return interaction.guild_id is not None

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        if "reply" not in interaction.extras:
            await super().on_error(interaction, error)
        elif isinstance(error, app_commands.CommandInvokeError):
            await explain(reply_to(interaction), error.original)
        else:
            await reply_to(interaction).refuse(
                "Discord sent an outdated form of that command. Reload Discord and try again."
            )
