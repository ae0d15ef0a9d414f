"""The picture that ends a duel under either ruleset: who is on it, and how it is described."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.language import tr, translated
from bot.render.cards import Drawing, Picture
from bot.render.look import Cast


class Duellist(NamedTuple):
    """One side of a finished duel. `health` has a figure for the start and for the end of every turn."""

    name: str
    fallback: str
    emoji: str
    caption: str
    health: tuple[int, ...]


def duellist(cast: Cast, seat: int, caption: str, history: Sequence[Sequence[int]]) -> Duellist:
    """Describe a seat, from both seats' health turn by turn."""
    champion = cast.picks[seat].champion
    emoji, health = cast.content.champions[champion].emoji, tuple(both[seat] for both in history)
    return Duellist(cast.names[seat], cast.username(seat) or translated(champion), emoji, caption, health)


def duel_picture(title: str, measure: str, winner: Duellist, loser: Duellist) -> Picture:
    alt = tr(
        "{title}: {name}, crowned, beside {name2}, over a chart of their {measure} turn by turn.",
        title=title,
        name=winner.name,
        name2=loser.name,
        measure=measure,
    )
    return Picture("duel.png", alt, Drawing("bot.render.duel.poster", "poster", (title, measure, winner, loser)))
