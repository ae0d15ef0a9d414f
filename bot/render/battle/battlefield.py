"""The state of a battle, as heroes facing monsters across a field at dusk."""

import math
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw

from bot.language import tr
from bot.render.art import face
from bot.render.battle.figures import Figure
from bot.render.pictures import canvas
from bot.render.pictures.canvas import Colour, legible, polygon, write
from bot.render.pictures.charges import CHARGES, SKULL, Charge, stamp
from bot.render.pictures.emoji import letter
from bot.render.pictures.heraldry import coat_of_arms
from bot.render.pictures.shapes import disc, mirrored, rounded

# A phone shows this at half size, so no lettering is under 22 pixels.
_WIDTH = 720
_HORIZON = 56
_ROW = 92
_MOST_ROWS = 4
_PORTRAIT = 76
_NAME_END = 7

_GROUND: Colour = (28, 40, 38)
_GRASS: Colour = (44, 62, 52)
_TRACK: Colour = (56, 54, 48)
_HILLS: Colour = (60, 42, 74)
_SKY: tuple[Colour, ...] = ((84, 54, 106), (122, 66, 110), (166, 82, 104), (206, 110, 92), (232, 148, 90))
_HEALTHY: Colour = (44, 124, 68)
_HURT: Colour = (156, 104, 20)
_DYING: Colour = (190, 44, 52)

_FLAME = [(0, -11), (0, -11), (2, -3), (4, -1), (7, -5), (7, -5), (9, 5), (4, 10), (-4, 10), (-9, 5), (-7, -3), (-4, 0)]
_BOLT = [(4, -10), (1.5, -2), (7, -2), (-4, 10), (-1.5, 2), (-7, 2)]
_DROP = mirrored((0, -10), (8, 3), (5, 10))
_MARKS: dict[str, tuple[Charge, Colour]] = {
    "burning": (Charge([rounded(_FLAME)]), (255, 132, 56)),
    "poisoned": (Charge([rounded(_DROP)], (disc(-2, 4, 1.8),)), (146, 226, 88)),
    "paralysed": (Charge([_BOLT]), (255, 232, 96)),
}


def battlefield(heroes: Sequence[Figure], enemies: Sequence[Figure], moment: str = "") -> bytes:
    """Draw one to four heroes against one to eight enemies as a PNG, with the `moment` that it shows in the sky."""
    if not (1 <= len(heroes) <= _MOST_ROWS and 1 <= len(enemies) <= 2 * _MOST_ROWS):
        raise ValueError(
            f"A battlefield holds 1 to {_MOST_ROWS} heroes and 1 to {2 * _MOST_ROWS} enemies,"
            f" not {len(heroes)} and {len(enemies)}."
        )
    columns = math.ceil(len(enemies) / _MOST_ROWS)
    enemy_rows = math.ceil(len(enemies) / columns)
    rows = max(len(heroes), enemy_rows)
    gap = 56 if columns == 1 else 16
    cell = (_WIDTH - 8 - gap) // (1 + columns)
    image = _scenery(rows, 4 + cell + gap // 2, gap).copy()
    if moment:
        ImageDraw.Draw(image).rounded_rectangle((_WIDTH - 284, 6, _WIDTH - 8, 42), 8, fill=canvas.INK)
        write(image, (_WIDTH - 146, 32), moment, width=260, size=24)
    label = cell - _PORTRAIT - 14
    for index, hero in enumerate(heroes):
        top = _top(index, len(heroes), rows)
        _draw_label(image, 12, top, label, hero)
        _draw_portrait(image, 4 + cell - _PORTRAIT // 2, top, coat_of_arms(hero.name, _PORTRAIT - 4, hero.arms), hero)
    for index, enemy in enumerate(enemies):
        row, column = divmod(index, columns)
        left, top = 4 + gap + cell * (1 + column), _top(row, enemy_rows, rows)
        _draw_portrait(image, left + _PORTRAIT // 2, top, letter(face("battle", enemy.name), _PORTRAIT - 8), enemy)
        # The margin keeps a bar nearer to its own monster than to the next.
        margin = 8 if column < columns - 1 else 0
        _draw_label(image, left + _PORTRAIT + 6, top, label - margin, enemy)
    return canvas.encode(image)


def _top(row: int, used: int, rows: int) -> int:
    """Return the top of a row, centring the shorter side against the taller."""
    return _HORIZON + 6 + row * _ROW + (rows - used) * _ROW // 2


@cache
def _scenery(rows: int, divide: int, gap: int) -> Image.Image:
    """Draw the land, with a track between the two sides; callers must copy it."""
    image = Image.new("RGB", (_WIDTH, _HORIZON + 8 + rows * _ROW))
    draw = ImageDraw.Draw(image)
    # Flat bands survive the palette better than a gradient.
    for band, colour in enumerate(_SKY):
        draw.rectangle((0, band * 9, _WIDTH, _HORIZON), fill=colour)
    polygon(image, disc(divide, 44, 26), canvas.GOLD)
    ridge = [(x, 50 - min(abs(x - divide) / 14, 14) + 4 * math.sin(x / 37)) for x in range(0, _WIDTH + 1, 8)]
    polygon(image, [*ridge, (_WIDTH, _HORIZON), (0, _HORIZON)], _HILLS)
    stamp(image, CHARGES["tower"], (62, 26), 38, _HILLS)
    for x, size in ((548, 30), (612, 42), (642, 32), (690, 46)):
        stamp(image, CHARGES["fir"], (x, _HORIZON + 4 - size / 2), size, _GROUND)
    bottom = image.height
    draw.rectangle((0, _HORIZON, _WIDTH, bottom), fill=_GROUND)
    for step, y in enumerate(range(_HORIZON + 22, bottom, 23)):
        for x in range(step * 67 % 150, _WIDTH, 150):
            draw.line([(x - 5, y - 5), (x - 2, y), (x, y - 8), (x + 2, y), (x + 5, y - 5)], fill=_GRASS)
    half = gap * 0.4
    track = [(divide - 3, _HORIZON), (divide + 3, _HORIZON), (divide + half, bottom), (divide - half, bottom)]
    polygon(image, track, _TRACK)
    return image


def _draw_portrait(image: Image.Image, x: int, top: int, portrait: Image.Image, figure: Figure) -> None:
    """Stand a figure on its shadow; the fallen are grey, toppled and marked with a skull."""
    bottom = top + 78
    ImageDraw.Draw(image).ellipse((x - 34, bottom - 8, x + 34, bottom + 5), fill=canvas.INK)
    if figure.hp <= 0:
        grey = portrait.convert("L").point(lambda level: 30 + level // 2)
        portrait = Image.merge("RGBA", (grey, grey, grey, portrait.getchannel("A"))).rotate(90, expand=True)
        portrait = portrait.resize((portrait.width, portrait.height * 2 // 3))
        marks = [(SKULL, canvas.PARCHMENT)]
    else:
        marks = [mark for effect, mark in _MARKS.items() if effect in figure.effects]
    image.paste(portrait, (x - portrait.width // 2, bottom - portrait.height), portrait)
    for index, (charge, colour) in enumerate(marks):
        centre = (x + (index - (len(marks) - 1) / 2) * 26, bottom - 4)
        polygon(image, disc(*centre, 15), canvas.INK)
        stamp(image, charge, centre, 23, colour)


def _draw_label(image: Image.Image, left: int, top: int, width: int, figure: Figure) -> None:
    name, caption = legible(figure.name, figure.fallback), legible(figure.caption, "")
    if not caption and canvas.fit(name, width, 26, 22, bold=True)[0] != name:
        caption = f"…{name[-_NAME_END:].split()[-1]}"  # The end is what tells alike names apart.
    colour = canvas.PARCHMENT if figure.hp > 0 else canvas.MUTED
    write(image, (left, top + 25), name, width=width, size=26, colour=colour, bold=True, anchor="ls")
    _draw_bar(image, left, top + 33, width, figure)
    write(image, (left, top + 79), caption, width=width, size=22, colour=canvas.MUTED, anchor="ls")


def _draw_bar(image: Image.Image, left: int, top: int, width: int, figure: Figure) -> None:
    draw = ImageDraw.Draw(image)
    draw.rectangle((left, top, left + width, top + 26), fill=canvas.INK, outline=canvas.PALE_STONE)
    text = tr("Fallen")
    if figure.hp > 0:
        share = figure.hp / max(figure.most, figure.hp)
        colour = _HEALTHY if share > 0.5 else _HURT if share > 0.25 else _DYING
        # The last hit point must still show.
        draw.rectangle((left + 2, top + 2, left + 2 + max(3, round(share * (width - 4))), top + 24), fill=colour)
        text = f"{figure.hp} / {figure.most}"
    write(image, (left + width / 2, top + 21), text, width=width - 6, size=24, bold=True)
