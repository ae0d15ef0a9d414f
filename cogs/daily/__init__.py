"""The Gauntlet's post of the day, in the league's channel of a server that has asked for it."""

from bot.chat.house import Plugin
from cogs.daily import starting
from cogs.daily.post import DailyCog

PLUGIN = Plugin(cog=DailyCog, verbs=starting.VERBS)
