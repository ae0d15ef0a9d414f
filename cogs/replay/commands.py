"""/game replay."""

import discord
from discord import app_commands

from bot.chat.commands import HouseCog, game_group, reply_to
from cogs.replay import choosing, viewer


class ReplayCog(HouseCog):
    """/game replay."""

    game = game_group()

    @game.command(description="Step through a finished game, with its secrets revealed")
    @app_commands.rename(wanted="game")
    @app_commands.describe(wanted="A recent game of this server; if left out, this channel's last")
    async def replay(self, interaction: discord.Interaction, wanted: app_commands.Range[str, None, 100] = "") -> None:
        await viewer.open_viewer(self.house, reply_to(interaction), wanted)

    @replay.autocomplete("wanted")
    async def suggest_games(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await choosing.suggest(self.house, interaction, typed)
