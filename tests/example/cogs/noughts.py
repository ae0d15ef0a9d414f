"""/noughts."""

from typing import Literal

import discord
from discord import app_commands

from bot.chat.commands import THREAD_HELP, HouseCog, reply_to
from bot.chat.house import Plugin
from bot.chat.opening import open_table
from bot.games.registry import Ruleset
from bot.sessions.opening import Opening
from tests.example.bot.games.noughts.classic import Noughts, Options
from tests.example.bot.render.noughts.classic import LOOK


class NoughtsCog(HouseCog):
    """Starts games of noughts and crosses."""

    noughts = app_commands.Group(name="noughts", description="Noughts and crosses")

    @noughts.command(description="Open a table for two")
    @app_commands.describe(size="Squares along each side (default: 3)", thread=THREAD_HELP)
    async def start(self, interaction: discord.Interaction, size: Literal[3, 4] = 3, thread: bool = False) -> None:
        await open_table(self.house, reply_to(interaction), Opening(Noughts, Options(size)), thread=thread)


PLUGIN = Plugin(cog=NoughtsCog, rulesets=[Ruleset(Noughts, LOOK)])
