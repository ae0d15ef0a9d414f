"""Replays."""

from bot.chat.house import Plugin
from bot.render.boards import Additions
from cogs.replay import commands, sharing, viewer
from cogs.replay.service import Replays

PLUGIN = Plugin(
    cog=commands.ReplayCog,
    verbs=viewer.VERBS | sharing.VERBS,
    services=[Replays],
    events={Additions: viewer.add_to_finale},
)
