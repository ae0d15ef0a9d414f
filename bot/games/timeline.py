"""A game's chances prompt by prompt, worked out by playing its moves again."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from bot.games.game import AnyGame, Event
from bot.games.record import Move
from bot.games.retracing import Retracer

TURNING_POINTS = 3
CLEAR_LEAD = 0.05


class Point(Struct, frozen=True, gc=False):
    """A game as one prompt began, or as it ended, with a chance for each of its sides.

    `number` is the prompt's and `turn` the turn's. The first `moves` moves and `place` entries of the log led to it.
    """

    number: int
    turn: int
    moves: int
    place: int
    chances: tuple[float, ...]

    @property
    def favourite(self) -> int | None:
        """The side that leads the next by `CLEAR_LEAD` or more, if one does."""
        first, second = sorted(self.chances, reverse=True)[:2]
        return self.chances.index(first) if first - second >= CLEAR_LEAD else None


class TurningPoint(Struct, frozen=True):
    """What one stretch of the log did to the chances. `index` is that of `after`, and `side` moved most."""

    before: Point
    after: Point
    index: int
    side: int

    @property
    def change(self) -> float:
        return self.after.chances[self.side] - self.before.chances[self.side]


class Timeline(Struct, frozen=True):
    """A game's points from its start. It holds numbers alone, so an erasure leaves it true."""

    points: tuple[Point, ...]

    @property
    def latest(self) -> Point:
        return self.points[-1]

    def until(self, place: int) -> "Timeline":
        """Keep what the log tells up to a place, and always the start."""
        return Timeline(self.points[: max(bisect_right(self.points, place, key=lambda point: point.place), 1)])

    def turning_points(self) -> list[TurningPoint]:
        """Return the largest swings in the order of play: at most one a turn, and none that the log is silent on."""
        first_at = {point.place: point for point in reversed(self.points)}  # A silent step goes with the next.
        swings = [
            _swing(first_at[before.place], after, index)
            for index, (before, after) in enumerate(pairwise(self.points), 1)
            if after.place > before.place and after.chances != first_at[before.place].chances
        ]
        by_turn: dict[int, TurningPoint] = {}
        for swing in sorted(swings, key=lambda swing: -abs(swing.change)):
            by_turn.setdefault(swing.before.turn, swing)
        return sorted([*by_turn.values()][:TURNING_POINTS], key=lambda swing: swing.index)


def _swing(before: Point, after: Point, index: int) -> TurningPoint:
    changes = [new - old for old, new in zip(before.chances, after.chances, strict=True)]
    # Between two sides the changes are equal but for rounding, and the one that gained is named.
    side = max(range(len(changes)), key=lambda side: (round(abs(changes[side]), 9), changes[side]))
    return TurningPoint(before, after, index, side)


class Tracer:
    """Follows a game on a fresh copy of it, and asks for the chances once at each prompt. Its work blocks."""

    def __init__(self, game: AnyGame, chances_of: Callable[[AnyGame], Sequence[float]]) -> None:
        self._retracer, self._chances_of = Retracer(game), chances_of
        self._points: list[Point] = []

    def follow(self, moves: Sequence[Move], log: Sequence[Event], number: int) -> Iterator[Point]:
        """Play on to prompt `number`, given all the moves and the log so far. It may be left off after any point."""
        retracer = self._retracer
        for game in retracer.prompts(moves, log, number):
            chances = tuple(self._chances_of(game))
            self._points.append(Point(game.number, game.turn_number(), retracer.made, retracer.place, chances))
            yield self._points[-1]

    def timeline(self, number: int) -> Timeline | None:
        """Return the points up to prompt `number`, or None if it has not been reached."""
        points = self._points[: bisect_right(self._points, number, key=lambda point: point.number)]
        return Timeline(tuple(points)) if points and points[-1].number == number else None
