"""The vocabulary of quests: the deeds that each ruleset's events amount to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.games.battle import events as battle
from bot.games.battle import gauntlet
from bot.games.duel.clash import MOVES
from bot.games.duel.showdown import Clashed, victor_of
from bot.games.game import AnyGame, Event
from bot.games.munchkin import events as munchkin
from bot.games.munchkin.backstab import events as backstab
from bot.games.munchkin.backstab.state import PRICES
from bot.games.tournament.classic import Classic as Tournament
from bot.games.tournament.classic import Match


class Deed(NamedTuple):
    """Something that a seat did, or with None the whole party, and the details that are true of it."""

    seat: int | None
    name: str
    details: Sequence[str] = ()


class Vocabulary(NamedTuple):
    """A ruleset's deeds, each with the details that it may have, and the function that finds them in a log."""

    details: Mapping[str, Sequence[str]]
    find: Callable[[AnyGame, Sequence[Event]], Iterator[Deed]]


def _true(**facts: object) -> list[str]:
    return [name for name, fact in facts.items() if fact]


def _in_fight(game: AnyGame, fight: backstab.Fought, *, countered: bool) -> Iterator[Deed]:
    yield from (Deed(one.seat, "trick") for one in fight.played)
    if fight.attack <= fight.against:
        return
    boss = game.content.monsters[fight.monster].boss
    alone = fight.helper is None
    details = _true(boss=boss, alone=alone, helped=not alone, countered=countered, jeered=fight.jeers)
    yield Deed(fight.seat, "beat", details)
    if fight.helper is not None and not fight.tricks(game.content, "betray"):
        yield Deed(fight.helper, "help", [fight.price] if fight.price else [])


def _in_backstab(game: AnyGame, log: Sequence[Event]) -> Iterator[Deed]:
    countered = False
    for event in log:
        match event:
            case backstab.Met():
                countered = False
            case backstab.Replied():
                countered = event.accepted
            case backstab.Fought():
                yield from _in_fight(game, event, countered=countered)
            case backstab.Yielded():
                yield Deed(event.seat, "beat", ["alone"])
            case backstab.Crowned(seat=int(seat)):
                yield Deed(seat, "crown")
        if isinstance(event, backstab.Fought | backstab.Yielded | backstab.Traded | backstab.Found):
            yield from (Deed(one.seat, "wear") for one in event.changes if one.gear and one.gear != one.sold)


def _in_munchkin(_: AnyGame, log: Sequence[Event]) -> Iterator[Deed]:
    for event in log:
        match event:
            case munchkin.Fought():
                yield from (Deed(event.seat, "beat") for clash in event.clashes if clash.end == "won")
            case munchkin.Traded(deal="buy-health" | "buy-force"):
                yield Deed(event.seat, "buy")


def _in_battle(game: AnyGame, log: Sequence[Event]) -> Iterator[Deed]:
    boss: int | None = None
    fire_casters: dict[int, int] = {}
    for event in log:
        match event:
            case gauntlet.Began():
                boss = 0 if event.stage == len(game.content.stages) - 1 else None
                fire_casters = {}
            case battle.Struck():
                means = ["spell", event.spell] if event.spell else ["weapon"]
                yield Deed(event.hero, "strike", means)
                if event.spell == "fire":
                    fire_casters[event.enemy] = event.hero
                if not event.hp:
                    yield Deed(event.hero, "fell", [*means, *_true(boss=event.enemy == boss)])
            case battle.Healed() if event.gain:
                yield Deed(event.hero, "heal")
            case battle.Ended(winner="party"):
                yield Deed(None, "clear")
                if boss in fire_casters:
                    yield Deed(fire_casters[boss], "roast")


def _in_showdown(_: AnyGame, log: Sequence[Event]) -> Iterator[Deed]:
    for event in log:
        if isinstance(event, Clashed) and (seat := victor_of(event.moves)) is not None:
            yield Deed(seat, "outplay", [event.moves[seat]])


def _in_tournament(game: AnyGame, log: Sequence[Event]) -> Iterator[Deed]:
    assert isinstance(game, Tournament)
    for event in log:
        if isinstance(event, Match) and (seat := game.draw.entrants[event.pair[event.winner]].seat) is not None:
            yield Deed(seat, "beat")


_MEANS = ("weapon", "spell", "fire", "thunder", "venom", "paralyze")
_BATTLE = {"strike": _MEANS, "fell": _MEANS, "heal": (), "clear": ()}
_BACKSTAB = {
    "beat": ("alone", "helped", "countered", "jeered", "boss"),
    "help": PRICES,
    "trick": (),
    "wear": (),
    "crown": (),
}
VOCABULARIES = {
    "munchkin/backstab": Vocabulary(_BACKSTAB, _in_backstab),
    "munchkin/classic": Vocabulary({"beat": (), "buy": ()}, _in_munchkin),
    "battle/gauntlet": Vocabulary(_BATTLE | {"fell": (*_MEANS, "boss"), "roast": ()}, _in_battle),
    "battle/classic": Vocabulary(_BATTLE, _in_battle),
    "duel/showdown": Vocabulary({"outplay": MOVES}, _in_showdown),
    "tournament/classic": Vocabulary({"beat": ()}, _in_tournament),
}
IN_EVERY_GAME: Mapping[str, Sequence[str]] = {"finish": (), "win": ()}
