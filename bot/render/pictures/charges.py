"""The emblems on coats of arms, each designed in a square from -10 to 10."""

from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.pictures.canvas import Colour, Point
from bot.render.pictures.shapes import Shape, box, disc, flipped, mirrored, placed, rounded, star, turned


class Charge(NamedTuple):
    """A silhouette: its solid parts, less its holes."""

    solids: list[Shape]
    holes: tuple[Shape, ...] = ()


def _path(text: str) -> Shape:
    """Read points written as "x,y x,y", which keeps a drawing to a line or two."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]


def _both(half: str) -> Shape:
    return mirrored(*_path(half))


_PETAL = rounded(_path("1,3 1,3 2,-3 7,-5 10.5,-1 8,3.5 6,3 6,3 7,0 4.5,-1 3,3 3,3"))
_LEAF = rounded(_both("0,-9.6 2.8,-6.4 .5,-2.4 .5,1"))
_SWORD = _both("0,-12.5 1.4,-10 1.4,4.5 4,4.5 4,6.3 .9,6.3 .9,9.5 1.8,10.7 0,12.5")

CROWN = Charge(
    [
        _both("0,-6.5 3.4,1 8.6,-4.5 7,4.5"),
        box(-7, 5.5, 7, 8),
        disc(0, -7, 1.6),
        disc(-8.5, -4.8, 1.5),
        disc(8.5, -4.8, 1.5),
    ]
)
SKULL = Charge(
    [rounded(_both("4,-9.5 9,-5.5 9,2 5,5")), box(-4.6, 3, 4.6, 9.5)],
    (disc(-3.7, -1, 2.5), disc(3.7, -1, 2.5), _both("0,1.6 1.3,4.4"), box(-2.1, 6.4, -1, 10), box(1, 6.4, 2.1, 10)),
)

CHARGES = {
    "crown": CROWN,
    "star": Charge([placed(star(5, 10.4, 4.3), 0, 0.6)]),
    "sun": Charge([star(12, 10, 6)]),
    "crescent": Charge([disc(0, 0, 9.3)], (disc(0, -3.6, 7),)),
    "heart": Charge([rounded(_both("0,-4 2,-8.5 8,-8.5 10.5,-1.5 4,5 0,9.5"))]),
    "anchor": Charge(
        [
            disc(0, -7.4, 2.7),
            box(-4.6, -3.8, 4.6, -1.8),
            _both("1.2,-6 1.2,6.6 4,5.8 6,3.8 4.4,3 8.8,0 9.2,5.4 7.8,4.7 5,8 0,10"),
        ],
        (disc(0, -7.4, 1.1),),
    ),
    "tower": Charge(
        [_both("1.5,-9.5 1.5,-7 3.8,-7 3.8,-9.5 6.8,-9.5 6.8,-4 4.8,-2.5 5.4,7 7,7.6 7,9.5")],
        (disc(0, 4.6, 2.1), box(-2.1, 4.6, 2.1, 10), box(-0.8, -3.5, 0.8, 0)),
    ),
    "swords": Charge([turned(_SWORD, 45), turned(_SWORD, -45)]),
    "key": Charge(
        [disc(0, -5.4, 4.6), _path("-1.3,-2 1.3,-2 1.3,3 6,3 6,5.2 3.6,5.2 3.6,6.8 6,6.8 6,9 1.3,9 1.3,10 -1.3,10")],
        (disc(0, -5.4, 2.1),),
    ),
    "lily": Charge(
        [
            rounded(_both("0,-10 3.6,-5 1,0 .8,3")),
            _PETAL,
            flipped(_PETAL),
            box(-4.2, 2.8, 4.2, 4.8),
            _both("2,4 4.6,8.4 1.7,7 0,10"),
        ]
    ),
    "rose": Charge([turned(disc(0, -5.7, 4), angle) for angle in range(0, 360, 72)], (disc(0, 0, 2.6),)),
    "fir": Charge([_both("0,-10 4.6,-4 2.4,-4 6.8,1.4 4,1.4 8.6,6.8 1.4,6.8 1.4,10")]),
    "chalice": Charge([_both("7,-9 6.8,-5.5 5.8,-2.6 4,-.5 1.2,1 1.2,2.6 2.3,3.6 1.2,4.6 1.4,6.4 5.4,8.2 5.4,9.5")]),
    "bell": Charge(
        [rounded(_both("3,-8 5.6,-4 5.4,2 8.8,5.4 8.8,5.4 8.8,6.4 8.8,6.4")), disc(0, -8.4, 1.6), disc(0, 7.8, 2)]
    ),
    "axe": Charge([box(-1, -10, 1, 10), _both("2.5,-5 7,-8.6 8.8,-6 9.4,-3 8.8,0 7,2.6 2.5,-1")]),
    "fish": Charge(
        [
            rounded(_path("-10,0 -10,0 -5,-5.5 1,-5 6,0 6,0 1,5 -5,5.5")),
            _path("4,0 10,-5 8.4,0 10,5"),
            _path("-3,-4 2,-7.5 2,-3 1,3 1,7 -3,4"),
        ],
        (disc(-5.6, -1, 1),),
    ),
    "goose": Charge(
        [
            rounded(
                _path(
                    "-10,-6.5 -10,-6.5 -7,-8 -5.5,-10.3 -2,-9 -2,-5 -4,-1 0,-1.6 5,-.5 10,-3 10,-3 8,4 2,7 -5,6.5"
                    " -8.5,2 -6,-3 -4.4,-6.2"
                )
            ),
            _path("-1,5 .6,5 .6,10 -4,10 -1,8.6"),
        ],
        (disc(-4.8, -8.2, 0.6),),
    ),
    "turnip": Charge(
        [
            rounded(_both("0,-1 4,-1.4 7.2,2.4 5,6.6 .8,7.4 0,10.8")),
            *(placed(turned(_LEAF, angle), 0, -1) for angle in (-42, 0, 42)),
        ]
    ),
}


def stamp(image: Image.Image, charge: Charge, centre: Point, size: float, colour: Colour, oversample: int = 4) -> None:
    """Paint a charge `size` pixels across; an image that is itself oversampled needs an oversample of only 1."""
    # The margin is for the tips that reach just past the design square.
    side = round(size * 1.1)
    middle, scale = side * oversample / 2, size * oversample / 20
    mask = Image.new("L", (side * oversample, side * oversample))
    draw = ImageDraw.Draw(mask)
    for shapes, cover in ((charge.solids, 255), (charge.holes, 0)):
        for shape in shapes:
            draw.polygon(placed(shape, middle, middle, scale), fill=cover)
    image.paste(colour, (round(centre[0] - side / 2), round(centre[1] - side / 2)), mask.reduce(oversample))
