"""/duel."""

from typing import Literal

import discord
from discord import app_commands

from bot.chat.commands import THREAD_HELP, HouseCog, reply_to
from bot.chat.opening import open_table
from bot.games.duel.champions import Options
from bot.games.duel.classic import Classic
from bot.sessions.lobby import Opening


class DuelCog(HouseCog):
    """Starts duels."""

    duel = app_commands.Group(name="duel", description="Duels between two champions")

    @duel.command(description="Watch a Classic duel, starting now")
    @app_commands.describe(turns="Turns follow by themselves, or when you press (default: auto)", thread=THREAD_HELP)
    async def start(
        self, interaction: discord.Interaction, turns: Literal["auto", "manual"] = "auto", thread: bool = False
    ) -> None:
        opening = Opening(Classic, Options(), "manual" if turns == "manual" else "live")
        await open_table(self.house, reply_to(interaction), opening, thread=thread)
