"""The achievements of Backstab."""

from collections.abc import Iterator, Sequence

from bot.games.game import Event, Feat
from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import Fate, Fought, GameOver


def feats_in(content: Content, events: Sequence[Event]) -> Iterator[Feat]:
    risen = set()
    for event in events:
        match event:
            case Fought(helper=int(helper)):
                if event.attack <= event.against:
                    if any(content.tricks[one.trick].effect == "betray" for one in event.played):
                        yield helper, "false_friend"
                elif event.attack - content.help <= event.against and all(one.seat != helper for one in event.played):
                    yield helper, "true_friend"
            case Fate("rose", change):
                risen.add(change.seat)
            case GameOver(order) if order[0] in risen:
                yield order[0], "revenant"
