"""A cross-table of up to 64 entrants: a line each, with a cell for each round."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.language import tr
from bot.render.pictures import canvas
from bot.render.pictures.canvas import Colour, legible, write
from bot.render.pictures.heraldry import coat_of_arms
from cogs.competition.cards.pictures import Cell, Line

# A phone shows this at half size, and shrinks it further once it is 1.35 times as tall as wide.
_WIDTH, _TITLE, _HEADINGS, _BODY, _FOOT = 720, 58, 34, 832, 44
_TALLEST_ROW, _LARGEST_TEXT, _SMALL_TEXT = 60, 32, 22
_MOST_IN_ONE_COLUMN = 26
_MEDALS = canvas.GOLD, canvas.SILVER, canvas.BRONZE
_FADED: Colour = (156, 151, 172)
_FILLS: dict[str, Colour] = {"won": (26, 116, 72), "lost": canvas.WINE, "placed": canvas.STONE, "missed": canvas.INK}


class _Layout(NamedTuple):
    """A column's measures, from its left edge. Only the `rounds` that fit are shown, and a width of 0 is left out."""

    width: int
    row: int
    rounds: range
    cell: int
    points: int
    tie_break: int

    @property
    def roomy(self) -> bool:
        return self.width == _WIDTH

    @property
    def text(self) -> int:
        return max(min(self.row * 2 // 3, _LARGEST_TEXT), _SMALL_TEXT)

    @property
    def names_opponents(self) -> bool:
        return self.cell >= 54

    def cell_left(self, nth: int) -> int:
        return self.width - 6 - self.tie_break - self.points - self.cell * (self.rounds.stop - nth)

    @property
    def points_middle(self) -> float:
        return self.width - 6 - self.tie_break - self.points / 2


def cross_table(title: str, lines: Sequence[Line], legend: str, scored: bool) -> bytes:
    """Draw the lines, best first, as a PNG. Points and tie-breaks are shown if the competition is `scored`."""
    layout = _layout(len(lines), len(lines[0].cells), scored)
    rows = len(lines) if layout.roomy else ceil(len(lines) / 2)
    top = _TITLE + _HEADINGS
    image = Image.new("RGB", (_WIDTH, top + rows * layout.row + _FOOT), canvas.NIGHT)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, _WIDTH, _TITLE - 1), fill=canvas.CRIMSON)
    draw.rectangle((0, _TITLE - 3, _WIDTH, _TITLE - 1), fill=canvas.GOLD)
    write(image, (_WIDTH // 2, 40), title, width=680, size=36, bold=True)
    for left in range(0, _WIDTH, layout.width):
        _draw_headings(image, layout, left)
    for nth, line in enumerate(lines):
        column, row = divmod(nth, rows)
        left, y = column * layout.width, top + row * layout.row
        if row % 2 == 0:
            draw.rectangle((left + 2, y, left + layout.width - 3, y + layout.row - 1), fill=canvas.WALL)
        _draw_line(image, layout, left, y + layout.row // 2, nth + 1, line)
    if not layout.roomy:
        draw.rectangle((layout.width - 2, _TITLE, layout.width + 1, image.height), fill=canvas.PALE_STONE)
    if layout.names_opponents and any(cell.opponent for line in lines for cell in line.cells):
        legend += " · " + tr("numbers are opponents")
    draw.rectangle((0, image.height - _FOOT + 4, _WIDTH, image.height), fill=canvas.INK)
    write(image, (_WIDTH // 2, image.height - 12), legend, width=700, size=24, colour=canvas.MUTED)
    return canvas.encode(image)


def _layout(lines: int, rounds: int, scored: bool) -> _Layout:
    if lines <= _MOST_IN_ONE_COLUMN:
        row = min(_BODY // lines, _TALLEST_ROW)
        return _Layout(_WIDTH, row, range(rounds), min(324 // rounds, 64), 56 * scored, 64 * scored)
    row = min(_BODY // ceil(lines / 2), _TALLEST_ROW * 2 // 3)
    return _Layout(_WIDTH // 2, row, range(max(rounds - 6, 0), rounds), 24, 36 * scored, 0)


def _draw_headings(image: Image.Image, layout: _Layout, left: int) -> None:
    headings = [(layout.cell_left(nth) + layout.cell / 2, str(nth + 1)) for nth in layout.rounds]
    headings.append((layout.cell_left(layout.rounds.start) - 36, tr("Round")))
    if layout.points:
        headings.append((layout.points_middle, tr("Pts")))
    if layout.tie_break:
        headings.append((layout.width - 6 - layout.tie_break / 2, tr("Opp.")))
    for x, text in headings:
        write(image, (left + x, _TITLE + 25), text, width=80, size=_SMALL_TEXT, colour=canvas.MUTED)


def _draw_line(image: Image.Image, layout: _Layout, left: int, y: int, place: int, line: Line) -> None:
    size, colour = layout.text, _FADED if line.out else canvas.PARCHMENT
    medal = _MEDALS[place - 1] if place <= len(_MEDALS) else canvas.MUTED
    x = left + size + 10
    write(image, (x, y), str(place), width=60, size=size, colour=medal, bold=place <= len(_MEDALS), anchor="rm")
    x += 8
    if layout.roomy:
        arms = coat_of_arms(line.name, layout.row * 3 // 4)
        image.paste(arms, (x, y - arms.height // 2), arms)
        x += arms.width + 8
    room = left + layout.cell_left(layout.rounds.start) - x - 4
    write(image, (x, y), legible(line.name, line.fallback), width=room, size=size, colour=colour, anchor="lm")
    for nth in layout.rounds:
        _draw_cell(image, layout, left + layout.cell_left(nth), y, line.cells[nth])
    if layout.points:
        at = left + layout.points_middle, y
        write(image, at, str(line.points), width=layout.points, size=size, colour=canvas.GOLD, bold=True, anchor="mm")
    if layout.tie_break:
        at, text = (left + layout.width - 6 - layout.tie_break / 2, y), f"{round(line.tie_break, 1):g}"
        write(image, at, text, width=layout.tie_break, size=24, colour=canvas.MUTED, anchor="mm")


def _draw_cell(image: Image.Image, layout: _Layout, left: int, y: int, cell: Cell) -> None:
    if cell.kind == "none":
        return
    half = min(layout.row // 2 - 2, 20)
    ImageDraw.Draw(image).rounded_rectangle(
        (left + 1, y - half, left + layout.cell - 2, y + half), 4, _FILLS[cell.kind]
    )
    text = f"{cell.mark}{cell.opponent}" if cell.opponent and layout.names_opponents else cell.mark
    at, size = (left + layout.cell / 2, y), min(layout.text, 26)
    write(image, at, text, width=layout.cell - 2, size=size, bold=cell.kind == "won", anchor="mm")
