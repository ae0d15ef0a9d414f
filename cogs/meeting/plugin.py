"""Calling subscribers to a lobby."""

from bot.chat.events import ListingGames, PlayerArrived
from bot.chat.house import Plugin
from bot.render.boards import Additions
from cogs.meeting import calling, store, subscribing
from cogs.meeting.pings import CallPings

PLUGIN = Plugin(
    verbs={"notify": subscribing.show, "notify-set": subscribing.change, "call-players": calling.call_players},
    services=[CallPings],
    events={
        ListingGames: subscribing.add_to_play,
        PlayerArrived: subscribing.note_answer,
        Additions: calling.add_to_lobby,
    },
    tables=store.TABLES,
)
