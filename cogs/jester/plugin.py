"""The Jester's memory and a server's own lines."""

from bot.chat.events import ListingSettings
from bot.chat.house import Plugin
from bot.sessions.events import Loading
from cogs.jester import memory, settings, store

PLUGIN = Plugin(
    cog=settings.LineCommands,
    events={Loading: memory.attach_lines, ListingSettings: settings.list_settings},
    commit_hooks={"cogs.jester.remember": memory.remember},
    tables=store.TABLES,
)
