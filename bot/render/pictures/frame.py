"""A face on its card. This file is hashed into each card's name, so any edit has them all uploaded again."""

import math
from functools import cache

from PIL import Image, ImageChops, ImageDraw, ImageOps

from bot.render.pictures.emoji import outlined, sprite

SIDE = 128
_FULL = 256
_OVERSAMPLE = 2
_RAYS = 14
_DARK = (24, 18, 28)
_CREAM = (255, 250, 235)
# Each kind's colour at the edge of the field, and behind the face.
_FIELDS = {
    "foes": ((112, 14, 36), (255, 132, 84)),
    "heroes": ((20, 48, 128), (124, 204, 255)),
    "finds": ((12, 84, 58), (176, 232, 128)),
    "tricks": ((66, 24, 122), (226, 150, 255)),
    "gear": ((110, 58, 16), (255, 208, 112)),
}


def card(emoji: str, kind: str, side: int) -> Image.Image:
    """Draw a square card, with clear corners, up to 256 pixels across."""
    image = _blank(kind).copy()
    figure = sprite(emoji)
    figure = outlined(ImageOps.contain(figure, (172, 172), Image.Resampling.LANCZOS), 5, _CREAM)
    left, top = (_FULL - figure.width) // 2, (_FULL - figure.height) // 2 - 2
    shadow = Image.new("RGBA", figure.size, _DARK)
    shadow.putalpha(figure.getchannel("A").point(lambda level: level * 2 // 5))
    image.alpha_composite(shadow, (left + 2, top + 7))
    image.alpha_composite(figure, (left, top))
    return image.resize((side, side), Image.Resampling.LANCZOS)


@cache
def _blank(kind: str) -> Image.Image:
    """Draw a sunburst in a gilt frame with a jewel at each corner; callers must copy it."""
    side = _FULL * _OVERSAMPLE
    edge, glow = _FIELDS[kind]
    gilt = ImageOps.colorize(Image.linear_gradient("L").resize((side, side)), (255, 232, 150), (190, 128, 40))
    image = Image.new("RGBA", (side, side), (*_DARK, 0))
    for inset, radius, paint in ((0, 56, _DARK), (5, 52, gilt), (26, 32, _DARK), (32, 27, _sunburst(side, edge, glow))):
        mask = Image.new("L", (side, side))
        ImageDraw.Draw(mask).rounded_rectangle((inset, inset, side - 1 - inset, side - 1 - inset), radius, fill=255)
        image.paste(paint, mask=mask)
    draw = ImageDraw.Draw(image)
    for x in (44, side - 45):
        for y in (44, side - 45):
            for radius, colour in ((38, _DARK), (31, (244, 204, 104)), (18, _DARK), (13, glow)):
                draw.polygon([(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)], fill=colour)
    return image.reduce(_OVERSAMPLE)


def _sunburst(side: int, edge: tuple[int, int, int], glow: tuple[int, int, int]) -> Image.Image:
    rays = Image.new("L", (side, side))
    draw, middle = ImageDraw.Draw(rays), side / 2
    for ray in range(_RAYS):
        angles = (math.tau * (ray + part) / _RAYS for part in (0, 0.5))
        tips = [(middle + side * math.cos(angle), middle + side * math.sin(angle)) for angle in angles]
        draw.polygon([(middle, middle), *tips], fill=34)
    return ImageOps.colorize(ImageChops.add(Image.radial_gradient("L").resize((side, side)), rays), glow, edge)
