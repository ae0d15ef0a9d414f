"""Who has helped and who has betrayed, from public events alone. A False Friend who was not hired stays secret."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.games.game import Event
from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import Fought


class Trust(NamedTuple):
    """How often a player who was hired has helped, win or lose, and how often they have betrayed."""

    helped: int = 0
    betrayed: int = 0


class ServerTrust(dict[int, Trust]):
    """What each seat's member did in the server's earlier games. A seat with no record is left out."""


def trust_in(content: Content, events: Iterable[Event], seat: int) -> Trust:
    """Count what a seat did in the fights for which it was hired."""
    hired = [event for event in events if isinstance(event, Fought) and event.helper == seat]
    betrayed = sum(bool(event.tricks(content, "betray")) for event in hired)
    return Trust(len(hired) - betrayed, betrayed)
