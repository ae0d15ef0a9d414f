"""Taking a bot's seat in a game that one member began alone."""

from bot.chat.events import Finishing, OfferingSeats, Refusing, Watching
from bot.chat.house import Plugin
from bot.language import tr
from bot.render.boards import Additions
from bot.render.look import Passage
from cogs.seats import controls
from cogs.seats.service import SeatsClosed

PLUGIN = Plugin(
    verbs={"take-seat": controls.take, "close-seats": controls.close},
    events={
        Watching: controls.add_to_watch,
        OfferingSeats: controls.add_to_play,
        Refusing: controls.offer_instead,
        Additions: controls.add_to_board,
        Finishing: controls.add_to_finale,
    },
    notes={SeatsClosed: lambda *_: [Passage(tr("🔒 The host has closed the bots' seats."), key=True)]},
)
