"""A monster for any name, its parts designed in a square from -10 to 10."""

import random

from PIL import Image, ImageDraw

from bot.render.pictures.canvas import GOLD, INK, PARCHMENT, Colour
from bot.render.pictures.shapes import Shape, box, disc, flipped, mirrored, placed, rounded, star

_OVERSAMPLE = 3
_HIDES: tuple[Colour, ...] = (
    (122, 184, 84),
    (216, 92, 76),
    (160, 120, 214),
    (88, 162, 212),
    (222, 150, 70),
    (84, 188, 164),
    (214, 122, 168),
    (168, 172, 186),
)
_BODIES: tuple[list[Shape], ...] = (
    [rounded(mirrored((4, -7), (7.5, -2), (7.5, 5), (10.5, 10), (4, 10)))],
    [rounded(mirrored((6, -7), (7.5, 0), (8, 10), (8, 10), (5, 6), (3, 10), (3, 10), (0, 6.5)))],
    [placed(star(14, 8.8, 7), 0, 1), mirrored((0, 7), (5, 6), (6.5, 10), (2, 10), (1.5, 7))],
    [
        rounded(mirrored((6, -7), (6.5, -1), (9.5, 0), (10, 7.5), (7, 7.5), (6.5, 4), (5, 8))),
        mirrored((0, 7), (5, 6), (6, 10), (1.5, 10), (1.5, 7)),
    ],
    [
        mirrored((5, -1), (10, -6), (10, 5), (8, 3), (6, 6)),
        rounded(mirrored((5.5, -7), (7, 1), (5, 7), (0, 10), (0, 10))),
    ],
)
_HORNS: tuple[list[Shape], ...] = (
    [[(1.8, -5), (4.8, -10), (5, -3.5)]],
    [rounded([(3, -3), (8.5, -4.5), (8, -10), (8, -10), (6.5, -6.5), (3, -6)])],
    [[(0, -10), (1.6, -5), (0, -5)], [(2, -5), (4.6, -8.4), (4.6, -4)]],
    [[(2, -5), (3.6, -8.5), (4.6, -8.5), (3.2, -5)], disc(4.2, -8.5, 1.4)],
)
# Each eye is an x, a y and a radius.
_EYES = (
    ((0, -1.6, 2.9),),
    ((-2.6, -1.4, 2), (2.6, -1.4, 2)),
    ((-2.5, -1.6, 2.4), (2.8, -1, 1.6)),
    ((-3.4, -0.6, 1.6), (0, -2.8, 1.6), (3.4, -0.6, 1.6)),
)


def monster(name: str, size: int) -> Image.Image:
    """Draw the monster of a name, glaring left, on a transparent square."""
    # Numbered enemies of one kind should look alike.
    rng = random.Random(name.rstrip("0123456789# ").encode(errors="replace"))
    hide = rng.choice(_HIDES)
    parts = [(side, PARCHMENT) for horn in rng.choice(_HORNS) for side in (horn, flipped(horn))]
    parts += [(shape, hide) for shape in rng.choice(_BODIES)]
    parts += _face(rng, hide)
    side = size * _OVERSAMPLE
    image = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(image)
    for shape, colour in parts:
        draw.polygon(placed(shape, side / 2, side / 2, side / 20), fill=colour)
    return image.reduce(_OVERSAMPLE)


def _face(rng: random.Random, hide: Colour) -> list[tuple[Shape, Colour]]:
    parts: list[tuple[Shape, Colour]] = []
    white = rng.choice((PARCHMENT, GOLD))
    for x, y, radius in rng.choice(_EYES):
        slant = -0.35 * ((x > 0) - (x < 0))
        lid = [(-1.05, -1.1), (1.05, -1.1), (1.05, -0.55 + slant), (-1.05, -0.55 - slant)]
        parts += [
            (disc(x, y, radius), INK),
            (disc(x, y, radius - 0.35), white),
            (disc(x - radius / 4, y + 0.2, radius * 0.42), INK),
            (placed(lid, x, y, radius), hide),
        ]
    parts.append((rounded(box(-4.2, 2.2, 4.2, 5.8)), INK))
    fangs = rng.choice(((-1.8, 1.8), (-2, 0, 2)))
    return parts + [(placed([(-0.9, 0), (0.9, 0), (0, 2.2)], x, 2.4), PARCHMENT) for x in fangs]
