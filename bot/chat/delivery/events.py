"""How far each game has been shown."""

from dataclasses import dataclass

from bot.chat.delivery.state import DeliveryState
from bot.render.cards import Card
from bot.sessions.live.tables import Table


@dataclass(slots=True)
class BoardShown:
    """A game's board has been written or, with no `board`, its last message."""

    table: Table
    state: DeliveryState
    board: Card | None


@dataclass(slots=True)
class TableRetired:
    """No more of a session will be shown, whether or not its last message arrived."""

    table: Table
