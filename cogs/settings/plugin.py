"""The settings of a server's tables."""

from bot.chat.events import ListingSettings
from bot.chat.house import Plugin
from cogs.settings import commands, overview

PLUGIN = Plugin(cog=commands.TableCommands, events={ListingSettings: overview.list_settings})
