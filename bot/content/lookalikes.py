"""Names that a reader would take for one another."""

import re
import unicodedata
from functools import lru_cache

_ACCENTS_AND_VARIATIONS = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")
_LIKE_A_LETTER = str.maketrans("01I|", "olll")


def look_alike(first: str, second: str) -> bool:
    """Return whether two names differ only in case, spacing, punctuation, accents or letters of the same shape."""
    return not _spellings(first).isdisjoint(_spellings(second))


def _spellings(name: str) -> set[str]:
    plain = _ACCENTS_AND_VARIATIONS.sub("", unicodedata.normalize("NFKD", name))
    latin = "".join(one if one.isascii() else _latin(one) for one in plain)
    return {_folded(one) or name for one in (plain, latin, latin.translate(_LIKE_A_LETTER))}


def _folded(name: str) -> str:
    return "".join(one for one in name.casefold() if unicodedata.category(one)[0] not in "PZC")


@lru_cache(maxsize=1024)
def _latin(letter: str) -> str:
    """Return the ASCII that Unicode lists as confusable with a letter, or else the letter."""
    from confusable_homoglyphs.confusables import is_confusable

    twins = (twin["c"] for found in is_confusable(letter, greedy=True) or () for twin in found["homoglyphs"])
    latin: str = next((twin for twin in twins if twin.isascii()), letter)
    return "I" if latin == "l" and letter.isupper() else latin
