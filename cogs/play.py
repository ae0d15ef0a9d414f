"""/play and /help."""

import discord
from discord import app_commands

from bot.chat.commands import HouseCog, reply_to
from bot.chat.house import Click, House, Plugin
from bot.chat.opening import link, open_table, preferences_of
from bot.content.shipped import content_of, stock_options
from bot.games.registry import find_mode
from bot.render import front
from bot.render.registry import LOOKS
from bot.sessions.opening import usual_opening

TABLES_LISTED = 8


async def _open(house: House, click: Click) -> None:
    mode = (await preferences_of(house, click.reply)).mode(click.value)
    await open_table(house, click.reply, usual_opening(mode))


async def _show_rules(_: House, click: Click) -> None:
    mode = find_mode(*click.value.split("/"))
    await click.reply.replace(front.with_topics(LOOKS[mode].rules(content_of(mode), stock_options(mode))))


def _visible(interaction: discord.Interaction, channel_id: int) -> bool:
    channel = interaction.guild.get_channel_or_thread(channel_id) if interaction.guild else None
    if channel_id == interaction.channel_id:
        return True
    if channel is None or (isinstance(channel, discord.Thread) and (channel.is_private() or not channel.parent)):
        return False
    return isinstance(interaction.user, discord.Member) and channel.permissions_for(interaction.user).view_channel


class PlayCog(HouseCog):
    """Lists the games, the live tables and the rules."""

    @app_commands.command(description="Choose a game, or find one that is being played")
    async def play(self, interaction: discord.Interaction) -> None:
        reply, tables = reply_to(interaction), self.house.tables
        live = [table for table in tables.by_guild.get(reply.guild_id, ()) if _visible(interaction, table.channel_id)]
        newest = sorted(live, key=lambda table: -table.id)[:TABLES_LISTED]
        await reply.send(front.door([(await tables.recall(table.id), link(self.house, table)) for table in newest]))

    @app_commands.command(description="The commands, and each game's rules")
    async def help(self, interaction: discord.Interaction) -> None:
        await reply_to(interaction).send(front.overview())


PLUGIN = Plugin(cog=PlayCog, verbs={"play": _open, "help": _show_rules})
