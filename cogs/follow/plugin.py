"""Following a channel."""

from bot.chat.house import Plugin
from cogs.follow import commands, store
from cogs.follow.service import Follows

PLUGIN = Plugin(
    cog=commands.FollowCog,
    verbs={commands.CONFIRM: commands.confirm, commands.CANCEL: commands.cancel},
    services=[Follows],
    tables=store.TABLES,
)
