"""Which cards a seat earned in a finished game."""

from collections.abc import Iterator, Sequence

from bot.games.battle.events import Ended, Onslaught, Struck
from bot.games.battle.gauntlet import Began, Gauntlet, Twisted
from bot.games.duel.showdown import Showdown
from bot.games.game import AnyGame, Event
from bot.games.munchkin.backstab.events import Entered, Fled, Fought, Found, Traded, Yielded
from bot.games.munchkin.backstab.rules import Backstab
from cogs.progress.album.catalogue import card_key, collectibles


def cards_earned(game: AnyGame, events: Sequence[Event], seat: int) -> set[str]:
    """Return the keys of a seat's cards. The caller decides whether the game counts at all.

    Whatever the album has no card for, such as a monster of Backstab's first version, is left out.
    """
    keys: set[str] = set()
    if isinstance(game, Backstab):
        keys = {*_monsters_beaten(game, events, seat), *_gear_worn(events, seat)}
    elif isinstance(game, Gauntlet):
        keys = {*_enemies_felled(events), *_twists_survived(events)}
    elif isinstance(game, Showdown) and game.state.winner == seat:
        keys = {card_key("champion", game.picks[seat].champion)}
    return keys & collectibles().keys()


def _monsters_beaten(game: Backstab, events: Sequence[Event], seat: int) -> Iterator[str]:
    for event in events:
        if isinstance(event, Yielded) and event.seat == seat:
            yield card_key("monster", event.monster)
        elif isinstance(event, Fought) and event.attack > event.against:
            helped = event.helper == seat and not event.tricks(game.content, "betray")
            if event.seat == seat or helped:
                yield card_key("monster", event.monster)


def _gear_worn(events: Sequence[Event], seat: int) -> Iterator[str]:
    for event in events:
        if isinstance(event, Entered | Fought | Yielded | Traded | Found | Fled):
            worn = (piece for change in event.changes if change.seat == seat for piece in change.after.gear)
            yield from (card_key("gear", piece) for piece in worn)


def _enemies_felled(events: Sequence[Event]) -> Iterator[str]:
    """Find the enemies that fell to a blow, a burn or poison. The whole party shares them."""
    enemies: list[str] = []
    for event in events:
        match event:
            case Began():
                enemies = [card_key("enemy", one.name) for one in event.enemies]
            case Struck(hp=0):
                yield enemies[event.enemy]
            case Onslaught():
                yield from (enemies[turn.enemy] for turn in event.turns if not turn.hp)


def _twists_survived(events: Sequence[Event]) -> Iterator[str]:
    if any(isinstance(event, Ended) and event.winner == "party" for event in events):
        yield from (card_key("twist", event.name) for event in events if isinstance(event, Twisted))
