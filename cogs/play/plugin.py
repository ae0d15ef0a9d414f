"""The commands and controls that work for any game."""

from bot.chat.events import PlayerArrived
from bot.chat.house import Plugin
from cogs.play import commands, finding, game, quitting, store, tips

PLUGIN = Plugin(
    cog=[commands.PlayCog, game.GameCog, quitting.QuittingCog],
    verbs=commands.VERBS | finding.VERBS | quitting.VERBS,
    events={PlayerArrived: tips.give_tip},
    tables=store.TABLES,
)
