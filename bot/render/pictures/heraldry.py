"""A coat of arms for any name."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from PIL import Image, ImageDraw

from bot.render.pictures.canvas import INK, Colour
from bot.render.pictures.charges import CHARGES, Charge, stamp
from bot.render.pictures.shapes import Shape, box, disc, flipped, mirrored, placed, rounded, turned
from bot.render.regalia import Arms

METALS: dict[str, Colour] = {"gold": (240, 192, 66), "silver": (238, 234, 224)}
COLOURS: dict[str, Colour] = {
    "red": (190, 38, 46),
    "blue": (36, 88, 178),
    "green": (28, 122, 74),
    "purple": (116, 54, 148),
    "black": (42, 40, 50),
    "teal": (14, 114, 130),
    "wine": (128, 28, 64),
}
TINCTURES: dict[str, Colour] = {
    **METALS,
    **COLOURS,
    "copper": (244, 170, 126),
    "ice": (176, 226, 246),
    "orange": (186, 80, 14),
    "pink": (196, 44, 124),
    "midnight": (22, 32, 96),
}
"""Every metal and colour that can be chosen. The last few fall to no name by chance."""
_RIM: Colour = (168, 156, 134)

# Designs are laid out on a shield that runs from -50 to 50 across and from 0 to 120 down.
_WIDTH, _HEIGHT = 100, 120
_OUTLINE = rounded(mirrored((0, 0), (24, 6), (50, 4), (50, 4), (50, 55), (46, 84), (24, 109), (0, 120)))

_Option = TypeVar("_Option")
_Spot = tuple[float, float, float]


class Design(NamedTuple):
    """Shapes laid over the field, and the x, y and size of charges on the field and on those shapes."""

    shapes: Sequence[Shape]
    on_field: Sequence[_Spot] = ()
    on_shapes: Sequence[_Spot] = ()


class Blazon(NamedTuple):
    """Arms in one metal and one colour, each charged with the other, so the rule of tincture always holds."""

    field: Colour
    contrast: Colour
    design: Design
    charge: Charge


def _zigzag(y: float) -> Shape:
    return [(-50 + step * 10, y + 8 * (step % 2)) for step in range(11)]


def _wave(y: float) -> Shape:
    crests = [(step * 12.5, y + 6 * (-1) ** step) for step in range(-6, 7)]
    return rounded([*crests, *placed(crests[::-1], 0, 10)])


_BEND = placed(turned(box(-90, -12, 90, 12), 48), 0, 56)
_WIDE_BEND = placed(turned(box(-90, -20, 90, 20), 48), 0, 56)
_CHEQUERS = [
    placed(box(0, 0, 20, 20), column * 20 - 50, row * 20)
    for row in range(6)
    for column in range(5)
    if (row + column) % 2
]
_BATTLEMENTS = [box(-50, 88, 50, 120), *(box(x - 7, 77, x + 7, 89) for x in (-28, 0, 28))]
_BORDER = [*_OUTLINE, _OUTLINE[0], *placed([_OUTLINE[0], *_OUTLINE[::-1]], 0, 15, 0.74)]

_DESIGNS = {
    "plain": Design([], [(0, 56, 68)]),
    "three": Design([], [(-21, 33, 35), (21, 33, 35), (0, 78, 42)]),
    "per pale": Design([box(0, 0, 50, 120)], [(-23, 52, 38)], [(23, 52, 38)]),
    "per fess": Design([box(-50, 57, 50, 120)], [(0, 32, 42)], [(0, 83, 42)]),
    "per bend": Design([[(-50, 4), (50, 110), (-50, 120)]], [(20, 35, 38)], [(-15, 75, 36)]),
    "per chevron": Design([mirrored((0, 42), (50, 92), (50, 120))], [(-24, 33, 32), (24, 33, 32)], [(0, 84, 36)]),
    "quarterly": Design([box(0, 0, 50, 58), box(-50, 58, 0, 120)], [(-23, 33, 35), (19, 77, 29)]),
    "chief": Design([box(-50, 0, 50, 38)], [(0, 73, 54)]),
    "charged chief": Design([box(-50, 0, 50, 42), box(-50, 62, 50, 72)], (), [(x, 25, 25) for x in (-29, 0, 29)]),
    "indented chief": Design([[(-50, 0), *_zigzag(28), (50, 0)]], [(0, 71, 56)]),
    "pale": Design([box(-26, 0, 26, 120)], (), [(0, 56, 46)]),
    "fess": Design([box(-50, 32, 50, 84)], (), [(0, 58, 44)]),
    "bend": Design([_BEND], [(25, 30, 30), (-18, 79, 28)]),
    "charged bend": Design([flipped(_WIDE_BEND)], (), [(0, 56, 28), (24, 29, 28), (-22, 81, 26)]),
    "chevron": Design([mirrored((0, 36), (50, 78), (50, 100), (0, 58))], [(-26, 30, 29), (26, 30, 29), (0, 89, 30)]),
    "cross": Design([box(-8, 0, 8, 120), box(-50, 48, 50, 64)], [(-27, 28, 29), (27, 28, 29)]),
    "saltire": Design([_BEND, flipped(_BEND)], [(0, 20, 22), (0, 94, 24)]),
    "pile": Design([mirrored((48, 0), (0, 116))], (), [(0, 33, 44)]),
    "lozenge": Design([mirrored((0, 4), (47, 57), (0, 114))], (), [(0, 57, 46)]),
    "flaunches": Design([disc(-80, 56, 54), disc(80, 56, 54)], [(0, 56, 46)]),
    "bordure": Design([_BORDER], [(0, 56, 54)]),
    "waves": Design([_wave(78), _wave(98)], [(0, 41, 54)]),
    "battlements": Design(_BATTLEMENTS, [(0, 41, 54)]),
    "chequy": Design([*_CHEQUERS, box(-50, 0, 50, 60)], (), [(0, 33, 44)]),
    "paly": Design([box(-50, 0, 50, 58), *(box(x - 7, 0, x + 7, 120) for x in (-28, 0, 28))], (), [(0, 33, 42)]),
    "per saltire": Design([[(-50, 4), (50, 110), (50, 4), (-50, 110)]], [(0, 24, 32), (0, 90, 32)]),
}


def blazon(name: str, chosen: Arms | None = None) -> Blazon:
    """Choose the arms of a name, the same on every machine, apart from any parts that their bearer chose."""
    arms = chosen or Arms()
    digest = hashlib.blake2b(name.encode(errors="replace"), digest_size=16).digest()
    number = int.from_bytes(digest)

    def pick(options: Sequence[_Option]) -> _Option:
        nonlocal number
        number, index = divmod(number, len(options))
        return options[index]

    metal, colour = pick([*METALS.values()]), pick([*COLOURS.values()])
    metal = TINCTURES.get(arms.metal, metal)
    colour = TINCTURES.get(arms.colour, colour)
    field, contrast = pick([(colour, metal), (metal, colour)])
    design = pick(list(_DESIGNS.values()))
    return Blazon(field, contrast, design, CHARGES.get(arms.charge, pick(list(CHARGES.values()))))


@lru_cache(maxsize=128)
def coat_of_arms(name: str, height: int, chosen: Arms | None = None) -> Image.Image:
    """Draw a name's shield on a clear ground, five sixths as wide as it is high; callers must not change it."""
    field, contrast, design, charge = blazon(name, chosen)
    oversample = 4 if height <= 64 else 3
    frame, mask = _frame(height, oversample)
    middle, scale = frame.width * oversample / 2, height * oversample / _HEIGHT
    image = Image.new("RGB", (frame.width * oversample, height * oversample), field)
    draw = ImageDraw.Draw(image)
    for shape in design.shapes:
        draw.polygon(placed(shape, middle, 0, scale), fill=contrast)
    for spots, tincture in ((design.on_field, contrast), (design.on_shapes, field)):
        for x, y, size in spots:
            stamp(image, charge, (middle + x * scale, y * scale), size * scale, tincture, oversample=1)
    arms = Image.alpha_composite(image.reduce(oversample).convert("RGBA"), frame)
    arms.putalpha(mask)
    return arms


@lru_cache(maxsize=16)
def _frame(height: int, oversample: int) -> tuple[Image.Image, Image.Image]:
    """Return the rim and shading that all shields of a height share, and the mask of their outline."""
    size = (round(height * _WIDTH / _HEIGHT) * oversample, height * oversample)
    middle, scale = size[0] / 2, size[1] / _HEIGHT
    frame = Image.new("RGBA", size, _RIM)
    draw = ImageDraw.Draw(frame)
    draw.polygon(placed(_OUTLINE, middle, 2.8 * scale, 0.95 * scale), fill=INK)
    face = placed(_OUTLINE, middle, 4.2 * scale, 0.925 * scale)
    draw.polygon(face, fill=(*INK, 0))
    draw.polygon([(max(x, middle), y) for x, y in face], fill=(*INK, 26))
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).polygon(placed(_OUTLINE, middle, 0, scale), fill=255)
    return frame.reduce(oversample), mask.reduce(oversample)
