"""How far the Jester has got through his lines on a server. A line is known by a checksum, never by its words."""

import struct
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

FORGOTTEN = 255
"""The age, in games, at which a line counts as never said. It bounds what is kept of lines that no longer exist."""
_ENTRY = struct.Struct("<IB")


def checksum(line: str) -> int:
    return zlib.crc32(line.encode())


def checksums(situations: Mapping[str, Iterable[str]]) -> tuple[int, ...]:
    return tuple(checksum(line) for lines in situations.values() for line in lines)


@lru_cache(maxsize=16)
def unpacked(ages: bytes) -> Mapping[int, int]:
    """Return how many games ago each line was said, by its checksum."""
    return dict(_ENTRY.iter_unpack(ages))


def _packed(ages: Mapping[int, int]) -> bytes:
    return b"".join(_ENTRY.pack(line, age) for line, age in ages.items() if age < FORGOTTEN)


class Cursor(Struct, frozen=True):
    """A server's place in one topic: the games that have begun, and the packed ages of the lines said in them."""

    games: int = 0
    ages: bytes = b""

    def next_game(self) -> "Cursor":
        return Cursor(self.games + 1, _packed({line: age + 1 for line, age in unpacked(self.ages).items()}))

    def after(self, said: Iterable[str]) -> "Cursor":
        return Cursor(self.games, _packed({**unpacked(self.ages), **dict.fromkeys(map(checksum, said), 0)}))


class LineHistory(Struct, frozen=True, array_like=True):
    """What a server had heard when a game began. The session keeps it, so that its story is always told alike.

    `server` seeds the order of the lines, `game` is this game's number there, and `own` has the checksums of the
    lines that the server had uploaded.
    """

    server: str
    game: int = 0
    ages: bytes = b""
    own: tuple[int, ...] = ()
