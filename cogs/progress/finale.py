"""The line in a game's last message that says what is new."""

from collections.abc import Sequence

from msgspec import Struct

from bot.games.game import Event
from bot.language import tr, translated, trn
from bot.render.look import Narrator, Passage
from bot.render.text import escape, length

_ROOM = 85
"""What the league leaves of the room for postscripts, less the opening words."""


class Gain(Struct, frozen=True, array_like=True):
    """How many cards a seat added to its album, how many quests it finished, and the name of any rank it reached."""

    seat: int
    cards: int
    quests: int
    rank: str


class Progressed(Event, frozen=True):
    """The note of what a game's members gained."""

    gains: list[Gain]


def _promotion(rank: str) -> str:
    return tr("rank of **{rank}**", rank=escape(translated(rank))) if rank else ""


def _news(cards: int, quests: int, ranks: str) -> str:
    parts = [
        cards and trn("{count} album card", "{count} album cards", cards),
        quests and trn("{count} quest", "{count} quests", quests),
        ranks,
    ]
    return ", ".join(part for part in parts if part)


def line(names: Sequence[str], gains: Sequence[Gain]) -> str:
    """Give each member's news, or the table's in sum if that is too long."""
    each = " · ".join(f"{names[gain.seat]}: {_news(gain.cards, gain.quests, _promotion(gain.rank))}" for gain in gains)
    if length(each) <= _ROOM:
        return tr("-# ✨ New for {each}", each=each)
    promoted = sum(bool(gain.rank) for gain in gains)
    ranks = trn("{count} rank", "{count} ranks", promoted) if promoted else ""
    news = _news(sum(gain.cards for gain in gains), sum(gain.quests for gain in gains), ranks)
    return tr("-# ✨ New in `/profile`: {news}", news=news)


def tell(narrator: Narrator, note: Progressed) -> list[Passage]:
    return [Passage(line(narrator.names, note.gains), key=True, postscript=True)]
