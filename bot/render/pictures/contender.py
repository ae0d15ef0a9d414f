"""An entrant on a bracket picture, which can be described without loading Pillow."""

from typing import NamedTuple


class Contender(NamedTuple):
    """An entrant, a fallback for a name that the font cannot draw, and the matches won within the picture.

    One who is `out` is shown so even where nobody has won their next match. A star marks a `member` among others.
    """

    name: str
    fallback: str
    caption: str
    wins: int = 0
    member: bool = False
    out: bool = False
