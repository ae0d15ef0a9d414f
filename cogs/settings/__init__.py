"""/settings: what a server's managers control."""

from bot.chat.house import Plugin
from cogs.settings.commands import SettingsCog

PLUGIN = Plugin(cog=SettingsCog)
