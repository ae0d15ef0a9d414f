"""Watching a game that others play."""

from functools import partial

from bot.chat.events import Finishing, ListingGames
from bot.chat.house import Plugin
from bot.content.shipped import lines_of
from bot.render.boards import Additions
from bot.sessions.events import Loading
from cogs.watch import controls, recaps, store
from cogs.watch.broadcasts import Broadcasts
from cogs.watch.cards import recap
from cogs.watch.open_cards import OpenCards

PLUGIN = Plugin(
    verbs={
        "watch": controls.watch,
        "watch-which": controls.choose,
        "back-which": controls.offer,
        "back": controls.back,
        "recap": recaps.show,
    },
    services=[Broadcasts, OpenCards],
    events={
        Loading: controls.attach_backings,
        Additions: controls.add_to_board,
        ListingGames: controls.add_to_play,
        Finishing: recaps.add_to_finale,
    },
    tables=store.TABLES,
    data=[partial(lines_of, recap.TOPIC)],
)
