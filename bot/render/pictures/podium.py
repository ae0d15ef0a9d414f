"""The final standings of a game, as a podium in a castle hall."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.pictures import canvas
from bot.render.pictures.canvas import Colour, legible, polygon, write
from bot.render.pictures.charges import CROWN, SKULL, stamp
from bot.render.pictures.heraldry import coat_of_arms
from bot.render.pictures.shapes import box, disc, flipped, mirrored, placed

# A phone shows this at half size, so no lettering is under 22 pixels.
_WIDTH = 720
_MIDDLE = _WIDTH // 2
_COLUMN = 228
_FLOOR = 500
_ROW_HEIGHT = 170
_MOST_PLACINGS = 6


class Placing(NamedTuple):
    """One player's result, with a fallback to show if the font cannot draw the name."""

    name: str
    fallback: str
    caption: str
    fallen: bool = False


class _Step(NamedTuple):
    top: int
    arms_height: int
    metal: Colour


_STEPS = (_Step(316, 156, canvas.GOLD), _Step(352, 132, canvas.SILVER), _Step(376, 120, canvas.BRONZE))
_STEP_COLUMNS = {1: (0,), 2: (0.5, -0.5), 3: (0, -1, 1)}


def podium(title: str, placings: Sequence[Placing]) -> bytes:
    """Draw one to six placings, best first, as a PNG."""
    if not 1 <= len(placings) <= _MOST_PLACINGS:
        raise ValueError(f"A podium holds 1 to {_MOST_PLACINGS} placings, not {len(placings)}.")
    best, rest = placings[: len(_STEPS)], placings[len(_STEPS) :]
    image = Image.new("RGB", (_WIDTH, _FLOOR + (_ROW_HEIGHT if rest else 26)), canvas.NIGHT)
    _draw_hall(image)
    _draw_ribbon(image, legible(title, "Results"))
    for rank, (placing, column) in enumerate(zip(best, _STEP_COLUMNS[len(best)], strict=True), start=1):
        _draw_step(image, round(_MIDDLE + column * _COLUMN), rank, placing)
    for index, placing in enumerate(rest):
        x = round(_MIDDLE + (index - (len(rest) - 1) / 2) * _COLUMN)
        _draw_arms(image, x, _FLOOR + 98, 76, placing)
        _draw_medal(image, x - 58, _FLOOR + 56, len(best) + index + 1, canvas.MUTED, 18)
        _draw_label(image, x, _FLOOR + 126, placing, 28)
    return canvas.encode(image)


def _draw_hall(image: Image.Image) -> None:
    draw = ImageDraw.Draw(image)
    for course, y in enumerate(range(0, _FLOOR, 42)):
        for x in range(-45 * (course % 2), _WIDTH, 90):
            draw.rectangle((x + 2, y + 2, x + 88, y + 40), fill=canvas.WALL)
    draw.rectangle((0, _FLOOR, _WIDTH, image.height), fill=canvas.INK)
    draw.rectangle((0, _FLOOR, _WIDTH, _FLOOR + 7), fill=canvas.PALE_STONE)


def _draw_ribbon(image: Image.Image, title: str) -> None:
    tail = [(270, 32), (346, 32), (326, 60), (346, 88), (270, 88)]
    fold = [(270, 76), (296, 76), (270, 88)]
    for shape, colour in ((tail, canvas.WINE), (fold, canvas.INK)):
        polygon(image, placed(shape, _MIDDLE, 0), colour)
        polygon(image, placed(flipped(shape), _MIDDLE, 0), colour)
    draw = ImageDraw.Draw(image)
    draw.rectangle((_MIDDLE - 296, 16, _MIDDLE + 296, 76), fill=canvas.CRIMSON)
    for y in (20, 71):
        draw.rectangle((_MIDDLE - 296, y, _MIDDLE + 296, y + 1), fill=canvas.GOLD)
    write(image, (_MIDDLE, 58), title, width=560, size=38, smallest=26, bold=True)


def _draw_step(image: Image.Image, x: int, rank: int, placing: Placing) -> None:
    top, arms_height, metal = _STEPS[rank - 1]
    half = _COLUMN // 2
    draw = ImageDraw.Draw(image)
    draw.rectangle((x - half + 3, top, x + half - 3, _FLOOR - 1), fill=canvas.STONE)
    draw.rectangle((x - half + 1, top, x + half - 1, top + 8), fill=metal)
    draw.rectangle((x - half + 3, top + 9, x + half - 3, top + 12), fill=canvas.WALL)
    if rank == 1 and not placing.fallen:
        _draw_honours(image, x, top, arms_height)
    _draw_arms(image, x, top - 2, arms_height, placing)
    middle = (top + _FLOOR) // 2
    _draw_medal(image, x, middle - 26 - (_FLOOR - top - 124) // 5, rank, metal, 26 - 3 * rank)
    _draw_label(image, x, middle + 23, placing, 36 if rank == 1 else 30)


def _draw_honours(image: Image.Image, x: int, bottom: int, arms_height: int) -> None:
    """Set a crown above the winner's arms and a pennant on each side."""
    stamp(image, CROWN, (x, bottom - arms_height - 32), 66, canvas.GOLD)
    pole = box(76, -176, 79, 0)
    spearhead = placed(mirrored((0, -16), (5, -3), (0, 3)), 77.5, -176)
    pennant = [(79, -170), (134, -163), (114, -153), (134, -141), (79, -136)]
    for shape, colour in ((pennant, canvas.CRIMSON), (pole, canvas.PALE_STONE), (spearhead, canvas.GOLD)):
        polygon(image, placed(shape, x, bottom), colour)
        polygon(image, placed(flipped(shape), x, bottom), colour)


def _draw_arms(image: Image.Image, x: int, bottom: int, height: int, placing: Placing) -> None:
    """Stand a shield on its point; that of the fallen is grey, tilted and marked with a skull."""
    arms = coat_of_arms(placing.name, height)
    if placing.fallen:
        grey = arms.convert("L").point(lambda level: 24 + level * 6 // 10)
        arms = Image.merge("RGBA", (grey, grey, grey, arms.getchannel("A")))
        arms = arms.rotate(12, Image.Resampling.BICUBIC, expand=True)
        arms = arms.crop(arms.getbbox())
    image.paste(arms, (x - arms.width // 2, bottom - arms.height), arms)
    if placing.fallen:
        radius = 12 + height / 9
        centre = (x + height * 0.36, bottom - radius - 2)
        polygon(image, disc(*centre, radius), canvas.INK)
        stamp(image, SKULL, centre, radius * 1.4, canvas.PARCHMENT)


def _draw_medal(image: Image.Image, x: int, y: int, rank: int, metal: Colour, radius: int) -> None:
    polygon(image, disc(x, y, radius), metal)
    write(image, (x, y), str(rank), width=2 * radius, size=radius * 3 // 2, colour=canvas.INK, bold=True, anchor="mm")


def _draw_label(image: Image.Image, x: int, baseline: int, placing: Placing, size: int) -> None:
    width = _COLUMN - 22
    write(image, (x, baseline), legible(placing.name, placing.fallback), width=width, size=size, bold=True)
    write(image, (x, baseline + 28), legible(placing.caption, ""), width=width, size=24, colour=canvas.MUTED)
