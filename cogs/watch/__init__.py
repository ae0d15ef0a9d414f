"""Watching a game that others play."""

from bot.chat.house import Plugin
from cogs.watch import backing, cards

PLUGIN = Plugin(verbs={"watch": cards.watch, "watch-which": cards.choose, "back": backing.back})
