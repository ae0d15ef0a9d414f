"""Choosing the language of a server's public messages."""

from bot.chat.events import ChannelGone, ListingSettings
from bot.chat.house import Plugin
from bot.chat.setup import SettingUp, setter
from cogs.language import settings

PLUGIN = Plugin(
    cog=settings.LanguageCommands,
    verbs={settings.KEY: setter(settings.KEY, settings.choose)},
    events={ListingSettings: settings.list_settings, SettingUp: settings.add_section, ChannelGone: settings.forget},
)
