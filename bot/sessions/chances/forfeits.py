"""A game's chances once its forfeits are counted. The rules know nothing of who has left the table."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.content.chances import chances_of
from bot.games.timeline import Timeline
from bot.sessions.notes import Vacated
from bot.sessions.session import Session


def with_forfeits(timeline: Timeline, session: Session) -> Timeline:
    """Give a seat no chance from the moment that its member leaves for good, and end on the game's verdict."""
    game = session.game
    left = {event.seat: place for place, event in enumerate(session.log) if isinstance(event, Vacated) and event.left}
    if game is None or game.cooperative or not (left or game.forfeited):
        return timeline
    points = [*timeline.points]
    if game.resigned is not None or any(place >= timeline.latest.place for place in left.values()):
        points.append(timeline.latest)  # Someone has gone since the last prompt began.
    points[-1] = replace(points[-1], place=len(session.log))
    for nth, point in enumerate(points):
        if gone := [seat for seat, place in left.items() if place < point.place]:
            # While only leavers have a chance, the rest keep their last ones, so that the fallen do not rise again.
            only_leavers = not any(chance for seat, chance in enumerate(point.chances) if seat not in gone)
            source = points[nth - 1] if nth and only_leavers else point
            points[nth] = replace(point, chances=_without(source.chances, gone))
    if game.over:
        points[-1] = replace(points[-1], chances=tuple(chances_of(game)))
    return Timeline(tuple(points))


def _without(chances: Sequence[float], gone: Collection[int]) -> tuple[float, ...]:
    """Share these seats' chances among the rest, in proportion, or evenly if none of the rest had any."""
    weights = [0 if seat in gone else chance for seat, chance in enumerate(chances)]
    if not any(weights):
        weights = [seat not in gone for seat in range(len(chances))]
    return tuple(weight / (sum(weights) or 1) for weight in weights)
