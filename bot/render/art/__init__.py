"""Card art: the face that goes with a name."""

import zlib
from collections.abc import Mapping
from functools import cache, lru_cache

from bot.content.faces import faces_by_game

_NO_FACE = "🎴"


@lru_cache(maxsize=512)
def face(game: str, name: str) -> str:
    """Return the emoji of a card, class, monster, enemy or champion.

    A name that data/art does not list borrows from one that ends alike, so that a "Sewer Rat 2" is a rat.
    Failing that it gets a stand-in, always the same one.
    """
    if game not in faces_by_game():
        return _NO_FACE
    known, stand_ins = _known(game), faces_by_game()[game].stand_ins
    stem = name.casefold().rstrip("0123456789# ")
    for key in (name.casefold(), stem, stem.rpartition(" ")[2]):
        if key in known:
            return known[key]
    return stand_ins[zlib.crc32(stem.encode(errors="replace")) % len(stand_ins)]


@cache
def _known(game: str) -> Mapping[str, str]:
    faces = faces_by_game()[game]
    last_words = {name.casefold().rpartition(" ")[2]: emoji for name, emoji in faces.foes.items()}
    return last_words | {name.casefold(): emoji for _, name, emoji in faces.listed()}
