"""A member's profile card: their arms on a hanging banner, over their record."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.language import language, number, tr
from bot.render.pictures import canvas
from bot.render.pictures.canvas import font, legible, polygon, write
from bot.render.pictures.heraldry import coat_of_arms
from bot.render.pictures.shapes import mirrored, placed
from cogs.league.cards.sheet import Recent, Record, Sheet

# A phone shows this at half size, so no lettering is under 22 pixels.
_WIDTH, _MARGIN, _GAP = 720, 20, 10
_HEADER, _TILE, _TALLY, _RECENT = 236, 112, 78, 132
_COLUMNS = 3
_TEXT_LEFT = 214


def draw_profile(sheet: Sheet) -> bytes:
    return _draw_profile(sheet, language())


@lru_cache(maxsize=16)
def _draw_profile(sheet: Sheet, _language: str) -> bytes:
    tiles_top = _HEADER + _MARGIN
    tallies_top = tiles_top + -(-len(sheet.records) // _COLUMNS) * (_TILE + _GAP)
    recent_top = tallies_top + _TALLY
    image = Image.new("RGB", (_WIDTH, recent_top + (_RECENT if sheet.recent else 0) + _GAP), canvas.INK)
    _draw_header(image, sheet)
    for nth, record in enumerate(sheet.records):
        row, column = divmod(nth, _COLUMNS)
        _draw_record(image, *_span(column, _COLUMNS), tiles_top + row * (_TILE + _GAP), record)
    for nth, (label, figure) in enumerate(sheet.tallies):
        left, right = _span(nth, len(sheet.tallies))
        middle, width = (left + right) / 2, right - left
        write(image, (middle, tallies_top + 34), figure, width=width, size=32, colour=canvas.GOLD, bold=True)
        write(image, (middle, tallies_top + 62), label, width=width, size=24, colour=canvas.MUTED)
    if sheet.recent:
        _draw_recent(image, recent_top, sheet.recent)
    return canvas.encode(image)


def _span(column: int, columns: int) -> tuple[int, int]:
    step = (_WIDTH - 2 * _MARGIN + _GAP) // columns
    return _MARGIN + column * step, _MARGIN + (column + 1) * step - _GAP


def _draw_header(image: Image.Image, sheet: Sheet) -> None:
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, _WIDTH, _HEADER), fill=canvas.NIGHT)
    for course, y in enumerate(range(0, _HEADER - 40, 39)):
        for x in range(-45 * (course % 2), _WIDTH, 90):
            draw.rectangle((x + 2, y + 2, x + 88, y + 37), fill=canvas.WALL)
    draw.rectangle((0, _HEADER - 4, _WIDTH, _HEADER), fill=canvas.PALE_STONE)
    for inset, colour in ((0, canvas.GOLD), (4, canvas.WINE)):
        polygon(
            image, placed(mirrored((86 - inset, 0), (86 - inset, 188 - inset / 2), (0, 224 - inset)), 106, 0), colour
        )
    arms = coat_of_arms(sheet.name, 166, sheet.arms)
    image.paste(arms, (106 - arms.width // 2, 22), arms)
    width, name = _WIDTH - _TEXT_LEFT - _MARGIN, legible(sheet.name, legible(sheet.fallback, tr("A member")))
    write(image, (_TEXT_LEFT, 72), name, width=width, size=54, smallest=30, bold=True, anchor="ls")
    write(image, (_TEXT_LEFT, 112), sheet.headline, width=width, size=28, colour=canvas.MUTED, anchor="ls")
    _draw_titles(image, sheet.titles)


def _draw_titles(image: Image.Image, titles: Sequence[str]) -> None:
    """Hang as many titles as two rows hold."""
    draw, face = ImageDraw.Draw(image), font(24, bold=True)
    x, rows = _TEXT_LEFT, [132, 178]
    for title in titles:
        width = round(face.getlength(title)) + 24
        if x + width > _WIDTH - _MARGIN:
            x, rows = _TEXT_LEFT, rows[1:]
        if not rows:
            return
        draw.rectangle((x, rows[0], x + width, rows[0] + 37), fill=canvas.CRIMSON, outline=canvas.GOLD)
        draw.text((x + 12, rows[0] + 27), title, fill=canvas.PARCHMENT, font=face, anchor="ls")
        x += width + 8


def _draw_record(image: Image.Image, left: int, right: int, top: int, record: Record) -> None:
    draw, x, width = ImageDraw.Draw(image), left + 12, right - left - 24
    draw.rectangle((left, top, right, top + _TILE), fill=canvas.WALL)
    named = width if record.rating is None else width - 62
    write(image, (x, top + 36), record.game, width=named, size=28, colour=canvas.PARCHMENT, bold=True, anchor="ls")
    if record.rating is not None:
        rating = str(record.rating)
        write(image, (x + width, top + 36), rating, width=60, size=28, colour=canvas.GOLD, bold=True, anchor="rs")
    figures = tr("Won {won} of {played}", won=number(record.won), played=number(record.played))
    write(image, (x, top + 72), figures, width=width, size=26, colour=canvas.MUTED, anchor="ls")
    if record.played:
        draw.rectangle((x, top + 88, x + width, top + 98), fill=canvas.STONE)
    if record.won:
        draw.rectangle((x, top + 88, x + width * record.won // record.played, top + 98), fill=canvas.GOLD)


def _draw_recent(image: Image.Image, top: int, games: Sequence[Recent]) -> None:
    draw = ImageDraw.Draw(image)
    draw.line((_MARGIN, top, _WIDTH - _MARGIN, top), fill=canvas.STONE, width=2)
    heading = tr("Recent games, the latest first")
    write(image, (_MARGIN, top + 32), heading, width=_WIDTH, size=24, colour=canvas.MUTED, anchor="ls")
    for nth, game in enumerate(games):
        left, right = _span(nth, max(len(games), 5))
        middle, width = (left + right) / 2, right - left - 6
        draw.rectangle((left, top + 46, right, top + 122), fill=canvas.GOLD if game.won else canvas.WALL)
        colour, verdict = canvas.INK if game.won else canvas.PARCHMENT, f"{game.verdict} {game.change}".strip()
        write(image, (middle, top + 80), verdict, width=width, size=28, colour=colour, bold=True)
        write(image, (middle, top + 110), game.game, width=width, size=22, colour=colour)
