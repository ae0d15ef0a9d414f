"""The Jester's memory and a server's own lines."""

from bot.chat.events import ListingSettings
from bot.chat.house import Plugin
from bot.sessions.events import Loading
from cogs.jester import service, settings, store

PLUGIN = Plugin(
    cog=settings.LineCommands,
    events={Loading: service.attach_lines, ListingSettings: settings.list_settings},
    commit_hooks={"cogs.jester.remember": service.remember},
    tables=store.TABLES,
)
