"""A line chart of each side's chance through a game, with its turning points numbered."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.language import tr
from bot.render.pictures import canvas
from bot.render.pictures.canvas import Colour, Point, legible, polygon, stroke, write
from bot.render.pictures.shapes import disc
from cogs.watch.cards.chart import Line, Marker

# A phone shows this at half size, so no lettering is under 22 pixels.
_WIDTH = 720
_LEFT, _TOP, _RIGHT, _BOTTOM = 84, 106, 690, 386
_KEY_TOP, _KEY_ROW, _KEY_COLUMNS = 460, 40, 3
_RADIUS = 19
_WINNER = canvas.GOLD
_OTHERS: tuple[Colour, ...] = (
    (86, 180, 233), (232, 96, 110), (72, 196, 150), (186, 142, 246), (226, 226, 232), (176, 132, 96),
)  # fmt: skip


def draw_chances(lines: Sequence[Line], markers: Sequence[Marker]) -> bytes:
    """Draw up to six lines as a PNG. The winner's is gold, thicker and on top."""
    rows = math.ceil(len(lines) / _KEY_COLUMNS)
    image = Image.new("RGB", (_WIDTH, _KEY_TOP + _KEY_ROW * rows - 14), canvas.NIGHT)
    colours = [_WINNER if line.chances[-1] == 1 else _OTHERS[nth] for nth, line in enumerate(lines)]
    _draw_lines(image, lines, colours)
    _draw_labels(image)
    _draw_markers(image, [(_points(lines[one.line]), one.step, colours[one.line]) for one in markers])
    _draw_key(image, lines, colours)
    return canvas.encode(image)


def _height_of(chance: float) -> float:
    return _BOTTOM - chance * (_BOTTOM - _TOP)


def _points(line: Line) -> list[Point]:
    step = (_RIGHT - _LEFT) / (len(line.chances) - 1)
    return [(_LEFT + nth * step, _height_of(chance)) for nth, chance in enumerate(line.chances)]


def _draw_lines(image: Image.Image, lines: Sequence[Line], colours: Sequence[Colour]) -> None:
    for quarter in range(5):
        y = _height_of(quarter / 4)
        stroke(image, [(_LEFT, y), (_RIGHT, y)], 2, canvas.WALL if quarter % 2 else canvas.STONE)
    for line, colour in sorted(zip(lines, colours, strict=True), key=lambda pair: pair[1] == _WINNER):
        stroke(image, _points(line), 6 if colour == _WINNER or len(lines) == 1 else 4, colour)


def _draw_labels(image: Image.Image) -> None:
    write(image, (20, 40), tr("Chance of winning"), width=_WIDTH, size=30, bold=True, anchor="ls")
    for chance in (0, 0.5, 1):
        at = _LEFT - 12, _height_of(chance)
        write(image, at, f"{chance:.0%}", width=_LEFT, size=24, colour=canvas.MUTED, anchor="rm")
    write(image, (_LEFT, _BOTTOM + 32), tr("Start"), width=_WIDTH, size=24, colour=canvas.MUTED, anchor="ls")
    write(image, (_RIGHT, _BOTTOM + 32), tr("End"), width=_WIDTH, size=24, colour=canvas.MUTED, anchor="rs")


def _draw_markers(image: Image.Image, markers: Sequence[tuple[Sequence[Point], int, Colour]]) -> None:
    """Put numbers along the top, spread out so that none hides another, and tie each to its turning point."""
    y, limit, gap = _TOP - _RADIUS - 12, float(_RIGHT), 2 * _RADIUS + 6
    for number, (points, step, colour) in reversed([*enumerate(markers, 1)]):
        spot = points[step]
        x = max(min(spot[0], limit), _LEFT + gap * (number - 1))
        limit = x - gap
        ImageDraw.Draw(image).line([(x, y), (spot[0], _TOP), spot], canvas.MUTED, 2)
        polygon(image, disc(*spot, 10), canvas.PARCHMENT)
        polygon(image, disc(*spot, 6), colour)
        polygon(image, disc(x, y, _RADIUS), colour)
        write(image, (x, y), str(number), width=_WIDTH, size=28, colour=canvas.INK, bold=True, anchor="mm")


def _draw_key(image: Image.Image, lines: Sequence[Line], colours: Sequence[Colour]) -> None:
    column = (_WIDTH - 30) // min(len(lines), _KEY_COLUMNS)
    for nth, (line, colour) in enumerate(zip(lines, colours, strict=True)):
        x, y = 20 + nth % _KEY_COLUMNS * column, _KEY_TOP + nth // _KEY_COLUMNS * _KEY_ROW
        ImageDraw.Draw(image).rectangle((x, y - 14, x + 24, y - 5), colour)
        name = legible(line.name, line.fallback)
        write(image, (x + 34, y), name, width=column - 44, size=28, colour=colour, bold=True, anchor="ls")
