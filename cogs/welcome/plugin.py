"""A server's first minute."""

from bot.chat.house import Plugin
from bot.chat.setup import SettingUp
from cogs.welcome import commands, greeting, store

PLUGIN = Plugin(
    cog=[greeting.GreetingCog, commands.SetupCommands],
    verbs=commands.VERBS,
    events={SettingUp: commands.add_section},
    tables=store.TABLES,
)
