"""How far, and where, each game has been shown."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.render.cards import Card
from bot.render.story import Mark
from bot.sessions.live.tables import Table


class BoardShown(NamedTuple):
    """A game's board has been written or, with no `board`, its last message. It tells the log as far as `shown`."""

    table: Table
    message_id: int
    shown: Mark
    board: Card | None


class TableRetired(NamedTuple):
    """No more of a session will be shown, whether or not its last message arrived."""

    table: Table
    last_message_ids: tuple[int, ...]


@dataclass(slots=True)
class Relaying:
    """Asks whether the games of one channel are shown in another too. A feature that shows them sets `relayed`."""

    guild_id: int
    source_id: int
    target_id: int
    relayed: bool = False
