"""Replays of games that are over: the viewer's controls, and the Replay button of a finale."""

from bot.chat.house import Plugin
from cogs.replay import sharing, viewer

PLUGIN = Plugin(verbs=viewer.VERBS | sharing.VERBS)
