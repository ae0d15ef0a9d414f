"""The /settings group, to which any feature may add subcommands and lines."""

from collections.abc import Callable

import discord
from discord import app_commands

from bot.chat.commands import HouseCog, reply_to
from bot.chat.events import ListingSettings
from bot.chat.house import House
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.language import tr
from bot.render.cards import Card
from bot.sessions.preferences import Preferences, load_preferences, prefer


def settings_group() -> app_commands.Group:
    managers = discord.Permissions(manage_guild=True)
    return app_commands.Group(name="settings", description="How games run in this server", default_permissions=managers)


def manager_reply(interaction: discord.Interaction) -> Reply:
    return as_manager(reply_to(interaction))


def as_manager(reply: Reply) -> Reply:
    """Check Manage Server, since a server's admins can open any command to anyone."""
    if not (reply.permissions.manage_guild or reply.permissions.administrator):
        raise RefusedError("Settings need the Manage Server permission. Ask someone who has it.")
    return reply


async def overview(house: House, reply: Reply, news: str = "") -> Card:
    """Return the card of every setting, under a line of `news`. It names no channel that the manager cannot see."""
    listed = await house.events.ask(ListingSettings(reply.guild_id))
    lines = [f"**{label}** · {value}" for label, value in listed.lines.items()]
    text = "\n".join([*lines, *(f"⚠️ {trouble}" for trouble in listed.troubles)])
    footer = tr("Change one with /settings and its name. Open tables keep what they began with, except for cards.")
    card = Card(tr("⚙️ This server's settings"), text, news, fields=listed.fields, footer=footer)
    return await house.visibility.masked(reply, card)


async def change_preferences(house: House, guild_id: int, change: Callable[[Preferences], Preferences]) -> None:
    async with house.settings_lock:
        await prefer(house.database, guild_id, change(await load_preferences(house.database, guild_id)))


class SettingsCog(HouseCog):
    """The base of a cog with /settings subcommands."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._changing = house.settings_lock

    async def _show(self, reply: Reply, news: str = "") -> None:
        await reply.send(await overview(self.house, reply, news))

    async def _change(self, interaction: discord.Interaction, change: Callable[[Preferences], Preferences]) -> None:
        reply = manager_reply(interaction)
        await change_preferences(self.house, reply.guild_id, change)
        await self._show(reply, tr("✅ Saved."))
