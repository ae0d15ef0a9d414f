"""The achievements of Classic Munchkin."""

from collections.abc import Iterator, Sequence

from bot.games.game import Event, Feat
from bot.games.munchkin.cards import Content
from bot.games.munchkin.events import Fought, GameOver, Traded, Won


def feats_in(content: Content, events: Sequence[Event]) -> Iterator[Feat]:
    buyers, winner = set(), None
    for event in events:
        match event:
            case Fought(gang=True) if all(clash.end == "won" for clash in event.clashes):
                yield event.seat, "gang_buster"
            case Traded(deal="buy-health" | "buy-force"):
                buyers.add(event.seat)
            case Won(seat, 1):
                winner = seat
            case GameOver() if winner is not None:
                if winner not in buyers:
                    yield winner, "miser"
                if event.players[winner].hp * 2 <= content.hp:
                    yield winner, "close_shave"
