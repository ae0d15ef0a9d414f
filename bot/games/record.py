"""Game records: all that is needed to play a game again."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from bot.errors import InputError, RefusedError, quoted
from bot.games.game import AnyGame, Event
from bot.language import later

FORMAT = 1
Move = tuple[int, str]


class Record(Struct, kw_only=True, forbid_unknown_fields=True):
    """A record as it stands in a file.

    `resigned` is the seat that gave up a game of two. `forfeited` has those that bots played out, earliest first.
    """

    format: int
    game: str
    rules: str = "classic"
    version: int = 1
    seed: str
    options: dict[str, Any] = {}
    seats: list[dict[str, Any]] = []
    moves: list[Move] = []
    content: dict[str, Any] | None = None
    resigned: int | UnsetType = UNSET
    forfeited: list[int] | UnsetType = UNSET


def record_of(game: AnyGame, names: Sequence[str], moves: Sequence[Move]) -> Record:
    return Record(
        format=FORMAT,
        game=game.game,
        rules=game.rules,
        version=game.version_of(game.content, game.options),
        seed=game.seed,
        options=msgspec.to_builtins(game.options),
        seats=[{"name": name, **msgspec.to_builtins(pick)} for name, pick in zip(names, game.picks, strict=True)],
        moves=list(moves),
        content=msgspec.to_builtins(game.content),
        resigned=UNSET if game.resigned is None else game.resigned,
        forfeited=[*game.forfeited] if game.forfeited and game.resigned is None else UNSET,
    )


def replay(game: AnyGame, moves: Sequence[Move]) -> Iterator[Event]:
    """Make the moves, and the steps that fall before, between and after them."""
    for position, (seat, move) in enumerate(moves, 1):
        yield from _steps(game)
        try:
            game.play(seat, _meant(move, game.legal(seat)))
        except RefusedError:
            prompt = game.prompt()
            if prompt is None:
                message = later("Move {number} ({move} by seat {seat}) is illegal: the game is over.")
                others = ""
            elif seat in prompt.seats:
                message = later("Move {number} ({move} by seat {seat}) is illegal: that seat may play {others}.")
                others = ", ".join(game.moves(seat))
            else:
                message = later("Move {number} ({move} by seat {seat}) is illegal: it is the turn of seat {others}.")
                others = str(prompt.seats[0])
            raise InputError(message, number=position, move=quoted(move), seat=seat, others=others) from None
    yield from _steps(game)


def forfeit(game: AnyGame, record: Record) -> None:
    """Apply a record's resignation or forfeits to the game that its moves have led to."""
    if record.resigned is not UNSET:
        if not game.can_resign(record.resigned) or game.over:
            raise InputError("“resigned” must be a seat of an unfinished game of two opposing seats.")
        game.forfeited = (record.resigned,)
    elif record.forfeited:
        if not game.over or not set(record.forfeited) <= set(range(len(game.picks))):
            raise InputError("“forfeited” must list seats of a game that was played to its end.")
        game.forfeited = tuple(dict.fromkeys(record.forfeited))


def _meant(typed: str, legal: Sequence[str]) -> str:
    """Return the legal move that differs in case and spacing alone, if there is one."""
    return typed if typed in legal else next((move for move in legal if _folded(move) == _folded(typed)), typed)


def _folded(move: str) -> list[str]:
    # A hyphen may part words, but before a digit it is a minus sign, and must not be dropped.
    return re.sub(r"[-_](?=[a-z])", " ", move.casefold()).replace(":", " : ").split()


def _steps(game: AnyGame) -> Iterator[Event]:
    yield from game.drain()
    while (prompt := game.prompt()) and not prompt.seats:
        game.step()
        yield from game.drain()
