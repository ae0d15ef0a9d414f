"""The benchmark's yardstick: a discord.py bot that answers each click by redrawing its message, and does nothing else.

It has no rules and stores nothing. It is run as a script, and must import none of Jester, which would count as memory.
"""

import os

import discord
import yarl
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket

SEATS = "North", "East", "South", "West"


class Buttons(ui.View):
    """Stopped at once, so that the library keeps no view for each message."""

    def __init__(self, labels, clicks):
        super().__init__(timeout=None)
        for label in labels:
            self.add_item(ui.Button(style=discord.ButtonStyle.blurple, label=label, custom_id=f"{clicks}/{label}"))
        self.stop()


def drawn(member, clicks, *, lobby):
    log = "\n".join(f"{seat} opens a door and finds some gold." for seat in SEATS)
    embed = discord.Embed(title=f"After {clicks} clicks", description=log)
    for seat in SEATS:
        embed.add_field(name=seat, value=f"Level 1 · 100 HP · {clicks} coins")
    labels = ["Join", "Start"] if lobby else ["Draw"]
    return {"content": member.mention, "embed": embed, "view": Buttons(labels, clicks)}


class Munchkin(app_commands.Group):
    @app_commands.command()
    async def start(self, interaction, rules: str):
        await interaction.response.send_message(**drawn(interaction.user, 0, lobby=True))


class Bare(discord.Client):
    async def setup_hook(self):
        tree = app_commands.CommandTree(self)
        tree.add_command(Munchkin())
        await tree.sync()

    async def on_interaction(self, interaction):
        if custom_id := interaction.data.get("custom_id"):
            clicks, _, label = custom_id.partition("/")
            await interaction.response.edit_message(**drawn(interaction.user, int(clicks) + 1, lobby=label == "Join"))


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    Bare(intents=discord.Intents(guilds=True), max_messages=None).run(os.environ["DISCORD_TOKEN"])
