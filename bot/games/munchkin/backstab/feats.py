"""The achievements of Backstab."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.games.game import Event, Feat, ranked
from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import Answered, Crowned, Fate, Fought, GameOver, Traded, Yielded
from bot.games.munchkin.backstab.gear import sets_worn
from bot.games.munchkin.backstab.loot import SLOTS
from bot.games.munchkin.backstab.state import Price

ROBBERY = 3


def feats_in(content: Content, events: Sequence[Event], forfeited: Sequence[int] = ()) -> Iterator[Feat]:
    winner = next((ranked(one.order, forfeited)[0] for one in events if isinstance(one, GameOver)), None)
    yield from _for_helping(content, events, winner)
    yield from _for_jeering(events)
    yield from _for_dressing(content, events)
    yield from _for_winning(content, events, winner)


def _for_helping(content: Content, events: Sequence[Event], winner: int | None) -> Iterator[Feat]:
    paid: Counter[tuple[int, Price | None]] = Counter()
    for event in events:
        match event:
            case Fought(helper=int(helper)):
                won, aid = event.attack > event.against, event.aid if content.loot else content.help
                if event.tricks(content, "betray"):
                    if not won:
                        yield helper, "false_friend"
                elif won:
                    paid[helper, event.price] += 1
                    if event.attack - aid <= event.against:
                        yield helper, "true_friend"
    if winner is not None and paid[winner, "free"]:
        yield winner, "saint"
    yield from (
        (seat, "daylight_robbery") for (seat, price), wins in paid.items() if price == "level" and wins >= ROBBERY
    )


def _for_jeering(events: Sequence[Event]) -> Iterator[Feat]:
    crowned: int | None = None
    jeerers: list[int] = []
    for event in events:
        match event:
            case Crowned():
                crowned = event.seat
            case Answered():
                jeerers = event.jeerers
            case Fought() if event.seat == crowned and event.shouted_down:
                yield from ((seat, "shouted_down") for seat in jeerers)


def _for_dressing(content: Content, events: Sequence[Event]) -> Iterator[Feat]:
    for event in events:
        if isinstance(event, Fought | Yielded | Traded):
            for change in event.changes:
                if change.gear and len(SLOTS) in sets_worn(content, change.after).values():
                    yield change.seat, "full_set"


def _for_winning(content: Content, events: Sequence[Event], winner: int | None) -> Iterator[Feat]:
    risen = set()
    for event in events:
        match event:
            case Fought() if content.monsters[event.monster].boss and event.attack > event.against:
                if any(one.seat == event.seat and one.before.curse for one in event.changes):
                    yield event.seat, "cursed_victor"
            case Fate("rose", change):
                risen.add(change.seat)
    if winner is not None and winner in risen:
        yield winner, "revenant"
