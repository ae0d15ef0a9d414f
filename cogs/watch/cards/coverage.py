"""The part of the Watch card that is the same for every spectator: the chances, and a catch-up."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.games.timeline import Point, Timeline
from bot.language import tr, trn
from bot.render.text import per_cent, short_names
from cogs.watch.cards.headlines import Headlines

RECENT_TURNS = 5
CLOSING_CHANCE = 0.9
_BLOCKS = "▁▂▃▄▅▆▇█"
_SAMPLES = 6
_NAME_WIDTH, _SENTENCE_NAME_WIDTH = 115, 140


class Coverage(NamedTuple):
    """A game at one point, in markdown: a line for each side, and three lines for someone who has just arrived.

    `closed` says that no more calls are taken.
    """

    point: Point
    over: bool
    chapter: str
    chances: str
    catch_up: str
    closed: bool


def calls_closed(timeline: Timeline) -> bool:
    """Return whether a side has ever passed the closing chance. Calls do not open again if it falls back."""
    return any(max(point.chances) > CLOSING_CHANCE for point in timeline.points)


def coverage_of(timeline: Timeline, names: Sequence[str], headlines: Headlines, *, over: bool) -> Coverage:
    """Describe a timeline's latest point. `names` are the sides', unescaped, and `headlines` has read that far."""
    longer, latest = short_names(names, _SENTENCE_NAME_WIDTH), timeline.latest
    catch_up = [
        _lead(timeline, longer, over=over),
        _biggest_swing(timeline, longer, headlines),
        tr("**Latest:** {value}", value=headlines.last_before(latest.place) or tr("The game has just begun.")),
    ]
    chances = _chances(timeline.points, short_names(names, _NAME_WIDTH))
    return Coverage(
        latest, over, headlines.chapter_at(latest.place), chances, "\n".join(catch_up), calls_closed(timeline)
    )


def _chances(points: Sequence[Point], names: Sequence[str]) -> str:
    now = points[-1].chances
    ranked = sorted(range(len(now)), key=lambda side: -now[side])
    if len(points) == 1:
        return "\n".join(f"**{per_cent(now[side])}** {names[side]}" for side in ranked)
    turns = [next(turn) for _, turn in groupby(points, lambda point: point.turn)]
    earlier = turns[-RECENT_TURNS - 1 :][0].chances
    samples = [points[round(nth * (len(points) - 1) / (_SAMPLES - 1))].chances for nth in range(_SAMPLES)]
    top = max(map(max, samples))
    lines = []
    for side in ranked:
        trend = "".join(_BLOCKS[round(one[side] / top * (len(_BLOCKS) - 1))] for one in samples)
        change = round(100 * now[side]) - round(100 * earlier[side])
        arrow = f" ▲{change}" if change > 0 else f" ▼{-change}" if change else ""
        lines.append(f"`{trend}` **{per_cent(now[side])}** {names[side]}{arrow}")
    return "\n".join(
        [
            *lines,
            trn(
                "-# Bars: the game so far. ▲▼: the last {count} turn.",
                "-# Bars: the game so far. ▲▼: the last {count} turns.",
                RECENT_TURNS,
            ),
        ]
    )


def _lead(timeline: Timeline, names: Sequence[str], *, over: bool) -> str:
    favourites = [side for point in timeline.points if (side := point.favourite) is not None]
    changes, leader = len([*groupby(favourites)]) - 1, timeline.latest.favourite
    if over:
        chances = timeline.latest.chances
        standing = tr("**Winner:** {name}.", name=names[chances.index(1)]) if 1 in chances else tr("**Nobody won.**")
    else:
        standing = tr("**Too close to call.**") if leader is None else tr("**Favourite:** {name}.", name=names[leader])
    if changes <= 0:
        return standing
    few = {1: tr("The lead has changed hands once."), 2: tr("The lead has changed hands twice.")}
    return (
        standing
        + " "
        + few.get(
            changes,
            trn("The lead has changed hands {count} time.", "The lead has changed hands {count} times.", changes),
        )
    )


def _biggest_swing(timeline: Timeline, names: Sequence[str], headlines: Headlines) -> str:
    swing = max(timeline.turning_points(), key=lambda swing: abs(swing.change), default=None)
    if swing is None:
        return tr("**Biggest swing:** Nothing has moved the chances yet.")
    before, after = (per_cent(point.chances[swing.side]) for point in (swing.before, swing.after))
    cause = headlines.between(swing.before.place, swing.after.place).replace("\n", " ")
    return tr(
        "**Biggest swing:** {name}, {before} to {after}. {cause}",
        name=names[swing.side],
        before=before,
        after=after,
        cause=cause,
    ).rstrip()
