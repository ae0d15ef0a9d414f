"""Where a click comes in. Slash commands come in through `Tree`, in bot/chat/commands.py."""

import discord

from bot.chat.commands import HouseCog
from bot.chat.house import Plugin
from bot.chat.transport.reply import Reply

CLICKS = discord.InteractionType.component, discord.InteractionType.modal_submit


class Routing(HouseCog):
    """Gives every button, select and form to `House.route`, which finds the handler by the custom id's verb."""

    @HouseCog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in CLICKS:
            scheduler = self.house.scheduler  # Its tasks are given time to finish at shutdown.
            scheduler.spawn(self.house.route(Reply(interaction, scheduler), dict(interaction.data or {})))


PLUGIN = Plugin(cog=Routing)
