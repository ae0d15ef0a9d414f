"""/game: commands for whatever is being played in this channel."""

from bot.chat.house import Plugin
from cogs.game import following, kicking, quitting
from cogs.game.commands import GameCog

PLUGIN = Plugin(
    cog=GameCog,
    verbs={following.CONFIRM: following.confirm, following.CANCEL: following.cancel, **quitting.VERBS, **kicking.VERBS},
)
