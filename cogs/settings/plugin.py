"""The settings of a server's tables."""

from bot.chat.events import ListingSettings
from bot.chat.house import Plugin
from cogs.settings import cards, channels, commands

PLUGIN = Plugin(cog=[commands.TableCommands, channels.ChannelCommands], events={ListingSettings: cards.list_settings})
