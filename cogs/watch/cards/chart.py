"""What the chart of a game's chances shows."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.language import tr
from bot.render.cards import Drawing, Picture
from bot.render.text import per_cent


class Line(NamedTuple):
    """One side's chance at each prompt, with a fallback for a name that the font cannot draw. Neither is escaped."""

    name: str
    fallback: str
    chances: Sequence[float]


class Marker(NamedTuple):
    """A turning point: the step of one line that ends at its chance number `step`."""

    line: int
    step: int


def chart_picture(lines: Sequence[Line], markers: Sequence[Marker]) -> Picture:
    draw = Drawing("cogs.watch.cards.chart_picture", "draw_chances", (lines, markers))
    courses = "; ".join(
        tr(
            "{name} began at {chance} and ended at {chance2}",
            name=line.name,
            chance=per_cent(line.chances[0]),
            chance2=per_cent(line.chances[-1]),
        )
        for line in lines
    )
    return Picture(
        "chances.png",
        tr("A chart of the chance of winning, with turning points numbered. {courses}.", courses=courses),
        draw,
    )
