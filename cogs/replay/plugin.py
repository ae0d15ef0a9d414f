"""Replays."""

from bot.chat.house import Plugin
from bot.render.boards import Additions
from cogs.replay import cards, commands
from cogs.replay.service import Replays

PLUGIN = Plugin(
    cog=commands.ReplayCog,
    verbs={cards.TURN: commands.turn_page, cards.JUMP: commands.turn_page, cards.SHARE: commands.share},
    services=[Replays],
    events={Additions: commands.add_to_finale},
)
