"""The final standings of a game, as a podium or a line-up in a castle hall."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from bot.content.emoji import is_emoji
from bot.language import tr
from bot.render.pictures import canvas
from bot.render.pictures.canvas import Colour, legible, polygon, write
from bot.render.pictures.charges import CROWN, SKULL, stamp
from bot.render.pictures.emoji import outlined, sprite
from bot.render.pictures.finale import MOST_PLACINGS, Outfit, Placing
from bot.render.pictures.frame import card
from bot.render.pictures.heraldry import coat_of_arms
from bot.render.pictures.shapes import box, disc, flipped, mirrored, placed, turned

# A phone shows this at half size, so no lettering is under 22 pixels.
_WIDTH = 720
_MIDDLE = _WIDTH // 2
_COLUMN = 228
_FLOOR = 500
_ROW_HEIGHT = 170
_LINE_HEIGHT = 220
_VERDICT_HEIGHT = 44
_MOST_ABREAST = 4
_CONFETTI = (canvas.GOLD, (226, 72, 88), (96, 176, 240), (120, 204, 120))


class _Step(NamedTuple):
    top: int
    arms_height: int
    metal: Colour


_STEPS = (_Step(316, 156, canvas.GOLD), _Step(352, 132, canvas.SILVER), _Step(376, 120, canvas.BRONZE))
_STEP_COLUMNS = {1: (0,), 2: (0.5, -0.5), 3: (0, -1, 1)}
_card = lru_cache(maxsize=96)(card)


def podium(title: str, placings: Sequence[Placing], verdict: str = "") -> bytes:
    """Draw one to six placings, best first, as a PNG."""
    _check_count(placings)
    best, rest = placings[: len(_STEPS)], placings[len(_STEPS) :]
    columns = [round(_MIDDLE + column * _COLUMN) for column in _STEP_COLUMNS[len(best)]]
    image = _hall(title, _FLOOR, _ROW_HEIGHT if rest else 26, verdict, None if best[0].fallen else (columns[0], 230))
    ranks = [placing.place or nth for nth, placing in enumerate(placings, start=1)]
    if ranks.count(1) == 1 and not best[0].fallen:
        _draw_pennants(image, columns[0], _STEPS[0].top)
    for placing, x, rank in zip(best, columns, ranks, strict=False):
        _draw_step(image, x, rank, placing)
    for index, placing in enumerate(rest):
        x = round(_MIDDLE + (index - (len(rest) - 1) / 2) * _COLUMN)
        _draw_figure(image, x, _FLOOR + 98, 76, placing)
        _draw_medal(image, x - 66, _FLOOR + 56, ranks[len(best) + index], canvas.MUTED, 18)
        _draw_label(image, x, _FLOOR + 126, placing, 28)
    return canvas.encode(image)


def line_up(title: str, placings: Sequence[Placing], verdict: str = "", foe: Placing | None = None) -> bytes:
    """Draw one to six equals as a PNG, under the foe that they fought, if any."""
    _check_count(placings)
    per_row = len(placings) if len(placings) <= _MOST_ABREAST else math.ceil(len(placings) / 2)
    rows = [placings[first : first + per_row] for first in range(0, len(placings), per_row)]
    top, column = 352 if foe else 104, min((_WIDTH - 8) // per_row, 300)
    floor = top + _LINE_HEIGHT * len(rows)
    image = _hall(title, floor, 26, verdict, (_MIDDLE, top + 60) if foe and foe.fallen else None)
    if foe:
        _draw_figure(image, _MIDDLE, 266, 168, foe, "foes")
        _draw_label(image, _MIDDLE, 302, foe, 34, _WIDTH - 40)
    for nth, row in enumerate(rows):
        ledge = top + _LINE_HEIGHT * nth + 132
        for index, placing in enumerate(row):
            x = round(_MIDDLE + (index - (len(row) - 1) / 2) * column)
            _draw_plinth(image, x, column, ledge, ledge + 88, canvas.PALE_STONE if placing.fallen else canvas.GOLD)
            _draw_figure(image, x, ledge - 2, 120, placing)
            _draw_label(image, x, ledge + 44, placing, 30, column - 16)
    return canvas.encode(image)


def _check_count(placings: Sequence[Placing]) -> None:
    if not 1 <= len(placings) <= MOST_PLACINGS:
        raise ValueError(f"A podium holds 1 to {MOST_PLACINGS} placings, not {len(placings)}.")


def _hall(title: str, floor: int, depth: int, verdict: str, light: tuple[int, int] | None) -> Image.Image:
    """Draw a wall with a title down to the floor, so much floor, and then any verdict."""
    verdict = legible(verdict, "")
    image = Image.new("RGB", (_WIDTH, floor + depth + (_VERDICT_HEIGHT if verdict else 0)), canvas.INK)
    image.paste(_wall(floor, light))
    write(image, (_MIDDLE, 58), legible(title, tr("Results")), width=560, size=38, smallest=26, bold=True)
    ImageDraw.Draw(image).rectangle((0, floor, _WIDTH, floor + 7), fill=canvas.PALE_STONE)
    if verdict:
        write(image, (_MIDDLE, image.height - 24), verdict, width=_WIDTH - 32, size=30, colour=canvas.GOLD, bold=True)
    return image


@lru_cache(maxsize=8)
def _wall(height: int, light: tuple[int, int] | None) -> Image.Image:
    """Draw stones and a blank ribbon, with a celebration around any `light`."""
    image = Image.new("RGB", (_WIDTH, height), canvas.NIGHT)
    draw = ImageDraw.Draw(image)
    for course, y in enumerate(range(0, height, 42)):
        for x in range(-45 * (course % 2), _WIDTH, 90):
            draw.rectangle((x + 2, y + 2, x + 88, y + 40), fill=canvas.WALL)
    if light:
        _draw_celebration(image, *light)
    _draw_ribbon(image)
    return image


def _draw_celebration(image: Image.Image, x: int, y: int) -> None:
    """Light the wall with rays from a point, and throw confetti."""
    rays = Image.new("L", image.size)
    draw = ImageDraw.Draw(rays)
    for angle in range(0, 360, 24):
        draw.pieslice((x - _WIDTH, y - _WIDTH, x + _WIDTH, y + _WIDTH), angle, angle + 11, fill=30)
    image.paste(canvas.GOLD, (0, 0), rays)
    rng = random.Random(1)
    for colour in _CONFETTI * 9:
        scrap = turned(box(-6, -3, 6, 3), rng.uniform(0, 180))
        polygon(image, placed(scrap, rng.uniform(10, _WIDTH - 10), rng.uniform(90, 250)), colour)


def _draw_ribbon(image: Image.Image) -> None:
    tail = [(270, 32), (346, 32), (326, 60), (346, 88), (270, 88)]
    fold = [(270, 76), (296, 76), (270, 88)]
    for shape, colour in ((tail, canvas.WINE), (fold, canvas.INK)):
        polygon(image, placed(shape, _MIDDLE, 0), colour)
        polygon(image, placed(flipped(shape), _MIDDLE, 0), colour)
    draw = ImageDraw.Draw(image)
    draw.rectangle((_MIDDLE - 296, 16, _MIDDLE + 296, 76), fill=canvas.CRIMSON)
    for y in (20, 71):
        draw.rectangle((_MIDDLE - 296, y, _MIDDLE + 296, y + 1), fill=canvas.GOLD)


def _draw_plinth(image: Image.Image, x: int, width: int, top: int, bottom: int, metal: Colour) -> None:
    draw, half = ImageDraw.Draw(image), width // 2
    draw.rectangle((x - half + 3, top, x + half - 3, bottom - 1), fill=canvas.STONE)
    draw.rectangle((x - half + 1, top, x + half - 1, top + 8), fill=metal)
    draw.rectangle((x - half + 3, top + 9, x + half - 3, top + 12), fill=canvas.WALL)


def _draw_step(image: Image.Image, x: int, rank: int, placing: Placing) -> None:
    top, arms_height, metal = _STEPS[rank - 1]
    _draw_plinth(image, x, _COLUMN, top, _FLOOR, metal)
    if rank == 1 and not (placing.fallen or placing.outfit.hat):
        stamp(image, CROWN, (x, top - arms_height - 32), 66, canvas.GOLD)
    _draw_figure(image, x, top - 2, arms_height, placing)
    _draw_outfit(image, x, top, arms_height, placing.outfit)
    middle = (top + _FLOOR) // 2
    _draw_medal(image, x, middle - 26 - (_FLOOR - top - 124) // 5, rank, metal, 26 - 3 * rank)
    _draw_label(image, x, middle + 23, placing, 36 if rank == 1 else 30)


def _draw_outfit(image: Image.Image, x: int, bottom: int, arms_height: int, outfit: Outfit) -> None:
    """Dress a coat of arms: the hat on top, the weapon at its side and a pair of boots at its point."""
    pieces = (
        (outfit.hat, 84, x, bottom - arms_height + 12, False),
        (outfit.weapon, 96, x + 88, bottom - 50, False),
        (outfit.boots, 62, x - 36, bottom + 6, False),
        (outfit.boots, 62, x + 36, bottom + 6, True),
    )
    for emoji, size, middle, foot, turned_round in pieces:
        if emoji:
            piece = ImageOps.mirror(_sticker(emoji, size)) if turned_round else _sticker(emoji, size)
            image.paste(piece, (middle - piece.width // 2, foot - piece.height), piece)


@lru_cache(maxsize=64)
def _sticker(emoji: str, size: int) -> Image.Image:
    return outlined(ImageOps.contain(sprite(emoji), (size, size), Image.Resampling.LANCZOS), 3, canvas.PARCHMENT)


def _draw_pennants(image: Image.Image, x: int, bottom: int) -> None:
    pole = box(76, -176, 79, 0)
    spearhead = placed(mirrored((0, -16), (5, -3), (0, 3)), 77.5, -176)
    pennant = [(79, -170), (134, -163), (114, -153), (134, -141), (79, -136)]
    for shape, colour in ((pennant, canvas.CRIMSON), (pole, canvas.PALE_STONE), (spearhead, canvas.GOLD)):
        polygon(image, placed(shape, x + 20, bottom), colour)
        polygon(image, placed(flipped(shape), x - 20, bottom), colour)


def _draw_figure(image: Image.Image, x: int, bottom: int, height: int, placing: Placing, kind: str = "heroes") -> None:
    """Stand up a card or a shield; that of the fallen is grey, tilted and marked with a skull."""
    name, chosen = placing.name, placing.arms
    figure = _card(placing.face, kind, height) if is_emoji(placing.face) else coat_of_arms(name, height, chosen)
    if placing.fallen:
        grey = figure.convert("L").point(lambda level: 24 + level * 6 // 10)
        figure = Image.merge("RGBA", (grey, grey, grey, figure.getchannel("A")))
        figure = figure.rotate(12, Image.Resampling.BICUBIC, expand=True)
        figure = ImageOps.contain(figure.crop(figure.getbbox()), (2 * height, height))
    image.paste(figure, (x - figure.width // 2, bottom - figure.height), figure)
    if placing.fallen:
        radius = 12 + height / 9
        centre = (x + height * 0.36, bottom - radius - 2)
        polygon(image, disc(*centre, radius), canvas.INK)
        stamp(image, SKULL, centre, radius * 1.4, canvas.PARCHMENT)
    elif placing.face and kind == "heroes":  # Two players may have one face, but each has their own arms.
        arms = coat_of_arms(name, height * 2 // 5, chosen)
        image.paste(arms, (x + height // 2 - arms.width * 2 // 3, bottom - arms.height), arms)


def _draw_medal(image: Image.Image, x: int, y: int, rank: int, metal: Colour, radius: int) -> None:
    polygon(image, disc(x, y, radius), metal)
    write(image, (x, y), str(rank), width=2 * radius, size=radius * 3 // 2, colour=canvas.INK, bold=True, anchor="mm")


def _draw_label(
    image: Image.Image, x: int, baseline: int, placing: Placing, size: int, width: int = _COLUMN - 22
) -> None:
    write(image, (x, baseline), legible(placing.name, placing.fallback), width=width, size=size, bold=True)
    write(image, (x, baseline + 28), legible(placing.caption, ""), width=width, size=24, colour=canvas.MUTED)
