"""The settings of a server's tables."""

from bot.chat.events import ListingSettings
from bot.chat.house import Plugin
from bot.chat.setup import SettingUp
from cogs.settings import channels, commands, overview

PLUGIN = Plugin(
    cog=commands.TableCommands,
    verbs=channels.VERBS,
    events={ListingSettings: overview.list_settings, SettingUp: channels.add_section},
)
