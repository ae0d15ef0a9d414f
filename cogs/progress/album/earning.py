"""Which cards a seat earned in a finished game."""

from collections.abc import Iterator, Sequence

from bot.games.battle.events import Ended, Onslaught, Struck
from bot.games.battle.gauntlet import Began, Gauntlet, Twisted
from bot.games.duel.showdown import Showdown
from bot.games.game import Event
from bot.games.munchkin.backstab.events import Entered, Fled, Fought, Found, Traded, Yielded
from bot.games.munchkin.backstab.rules import Backstab
from cogs.progress.album.catalogue import card_key, collectibles
from cogs.progress.played import Played


def cards_earned(played: Played) -> set[str]:
    """Return the keys of the cards that a member earned since they took their seat.

    Whatever the album has no card for, such as a monster of Backstab's first version, is left out.
    """
    game = played.game
    keys: set[str] = set()
    if isinstance(game, Backstab):
        keys = {*_monsters_beaten(game, played.log, played.seat), *_gear_worn(played.log, played.seat)}
    elif isinstance(game, Gauntlet):
        keys = {*_enemies_felled(played), *_twists_survived(played)}
    elif isinstance(game, Showdown) and played.won:
        keys = {card_key("champion", game.picks[played.seat].champion)}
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


def _enemies_felled(played: Played) -> Iterator[str]:
    """Find the enemies that fell to a blow, a burn or poison. The whole party shares them."""
    enemies: list[str] = []
    arrival = len(played.session.log) - len(played.log)
    for nth, event in enumerate(played.session.log):
        match event:
            case Began():
                enemies = [card_key("enemy", one.name) for one in event.enemies]
            case Struck(hp=0) if nth >= arrival:
                yield enemies[event.enemy]
            case Onslaught() if nth >= arrival:
                yield from (enemies[turn.enemy] for turn in event.turns if not turn.hp)


def _twists_survived(played: Played) -> Iterator[str]:
    if any(isinstance(event, Ended) and event.winner == "party" for event in played.log):
        yield from (card_key("twist", event.name) for event in played.session.log if isinstance(event, Twisted))
