"""Zero-sum games of up to three moves a side, in closed form. Rows want the payoff high, and columns want it low."""

from collections.abc import Iterator, Sequence
from itertools import combinations

Matrix = Sequence[Sequence[float]]
_TINY = 1e-12


def _pair_value(a: float, b: float, c: float, d: float) -> float:
    """Return the value of the game with rows (a, b) and (c, d)."""
    if a > b:
        if d <= c:
            return max(d, b)
        if c >= a:
            return c
        if d <= b:
            return b
    else:
        if c <= d:
            return max(c, a)
        if d >= b:
            return d
        if c <= a:
            return a
    return a - (a - b) * (a - c) / (a - b + d - c)


def _levelling(a: float, b: float, c: float, d: float, e: float, f: float) -> tuple[float, float, float] | None:
    """Return the mix of three moves that is at right angles to (a, b, c) and (d, e, f), if there is one."""
    x, y, z = b * f - c * e, c * d - a * f, a * e - b * d
    total = x + y + z
    if -_TINY < total < _TINY or x * total < 0 or y * total < 0 or z * total < 0:
        return None
    return x / total, y / total, z / total


def values(cells: Sequence[float]) -> tuple[float, ...]:
    """Return the value of a 3 by 3 game, read row by row; then its values without each row, and without each column."""
    a, b, c, d, e, f, g, h, i = cells
    # Against two moves, two replies are enough, so all six smaller games follow from the nine of 2 by 2.
    aa, ab, ac = _pair_value(e, f, h, i), _pair_value(d, f, g, i), _pair_value(d, e, g, h)
    ba, bb, bc = _pair_value(b, c, h, i), _pair_value(a, c, g, i), _pair_value(a, b, g, h)
    ca, cb, cc = _pair_value(b, c, e, f), _pair_value(a, c, d, f), _pair_value(a, b, d, e)
    rows = min(aa, ab, ac), min(ba, bb, bc), min(ca, cb, cc)
    # Unless a mix of all three rows is needed, the best two are as good as three.
    whole = max(rows)
    if mix := _levelling(a - b, d - e, g - h, a - c, d - f, g - i):
        whole = max(whole, mix[0] * a + mix[1] * d + mix[2] * g)
    return whole, *rows, max(aa, ba, ca), max(ab, bb, cb), max(ac, bc, cc)


def _corners(matrix: Matrix) -> Iterator[Sequence[float]]:
    """Yield every mix of rows at which the guaranteed payoff can peak."""
    rows = range(len(matrix))
    if len(matrix) == len(matrix[0]) == 3:
        gaps = [row[0] - row[column] for column in (1, 2) for row in matrix]
        if mix := _levelling(*gaps):
            yield mix
    for top, low in combinations(rows, 2):
        for left, right in combinations(range(len(matrix[0])), 2):
            rise, fall = matrix[top][left] - matrix[top][right], matrix[low][right] - matrix[low][left]
            if rise * fall > 0:
                yield [{top: fall, low: rise}.get(row, 0) / (rise + fall) for row in rows]
    for only in rows:
        yield [float(row == only) for row in rows]


def equilibrium(matrix: Matrix) -> Sequence[float]:
    """Return the mix of rows that guarantees most; among equals, the one that gains most from a careless foe."""

    def merit(mix: Sequence[float]) -> tuple[float, float]:
        payoffs = [
            sum(share * cell for share, cell in zip(mix, column, strict=True)) for column in zip(*matrix, strict=True)
        ]
        return round(min(payoffs), 9), sum(payoffs)

    return max(_corners(matrix), key=merit)
