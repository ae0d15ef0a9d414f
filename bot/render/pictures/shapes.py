"""Outlines as lists of points, with y growing downwards."""

import math
from collections.abc import Sequence

from bot.render.pictures.canvas import Point

Shape = Sequence[Point]


def box(left: float, top: float, right: float, bottom: float) -> Shape:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def star(points: int, outer: float, inner: float) -> Shape:
    """Return a star around the origin with one point straight up."""
    corners = [(inner if step % 2 else outer, math.pi * step / points) for step in range(2 * points)]
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for radius, angle in corners]


def disc(x: float, y: float, radius: float) -> Shape:
    return placed(star(18, 1, 1), x, y, radius)


def placed(shape: Shape, x: float, y: float, scale: float = 1) -> Shape:
    """Scale a shape about the origin, then move the origin to (x, y)."""
    return [(x + across * scale, y + down * scale) for across, down in shape]


def turned(shape: Shape, degrees: float) -> Shape:
    """Turn a shape clockwise about the origin."""
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in shape]


def flipped(shape: Shape) -> Shape:
    return [(-x, y) for x, y in reversed(shape)]


def mirrored(*half: Point) -> Shape:
    """Complete a symmetrical shape from its right half."""
    return [*half, *flipped(half)]


def rounded(shape: Shape) -> Shape:
    """Cut corners into curves, leaving sharp any point that is given twice in a row."""
    for _ in range(3):
        edges = zip(shape, [*shape[1:], shape[0]], strict=True)
        shape = [(x + (to_x - x) * t, y + (to_y - y) * t) for (x, y), (to_x, to_y) in edges for t in (0.25, 0.75)]
    return shape
