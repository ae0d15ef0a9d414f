"""The achievements of a battle, under either rules."""

from collections.abc import Iterator, Sequence

from bot.games.battle.combat import Fight
from bot.games.battle.events import Healed
from bot.games.game import Event, Feat


def feats_in(last: Fight, events: Sequence[Event]) -> Iterator[Feat]:
    for event in events:
        if isinstance(event, Healed) and event.ally != event.hero and event.gain:
            yield event.hero, "medic"
    standing = [seat for seat, hero in enumerate(last.heroes) if hero.hp]
    if last.winner == "party" and len(standing) == len(last.heroes):
        yield from ((seat, "unbroken") for seat in standing)
    elif last.winner == "party" and len(standing) == 1:
        yield standing[0], "last_stand"
