"""Watching a game that others play."""

from bot.chat.house import Plugin
from cogs.watch import cards

PLUGIN = Plugin(verbs={"watch": cards.watch, "watch-which": cards.choose})
