"""The system's Noto fonts, for the scripts that Source Sans lacks. None is opened until a character needs it."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont, features

FOLDERS = (Path("/usr/share/fonts"), Path("/usr/local/share/fonts"))
_GENERAL = ("sans", "sanssymbols", "sanssymbols2", "sansmath", "sanscjk")
_NONCHARACTER = "\uffff"


@cache
def _files() -> dict[str, Path]:
    """Return the installed fonts by name in lower case, such as "notosansthai-bold"."""
    return {path.stem.lower(): path for folder in FOLDERS for path in sorted(folder.rglob("Noto*.[ot]t[cf]"))}


@lru_cache(maxsize=32)
def font(family: str, size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    regular = _files()[f"noto{family}-regular"]
    return ImageFont.truetype(_files().get(f"noto{family}-bold", regular) if bold else regular, size)


def has_glyph(face: ImageFont.FreeTypeFont, char: str) -> bool:
    # Pillow cannot list a font's glyphs, but every missing one is drawn as the same box.
    return bytes(face.getmask(char)) != bytes(face.getmask(_NONCHARACTER))


@lru_cache(maxsize=4096)
def family_of(char: str) -> str:
    """Return the installed family that draws a character, or "" if there is none."""
    # A character's name begins with its script, in one or two words, and so does the name of that script's font.
    words = unicodedata.name(char, "").lower().replace("-", " ").split()
    if not words or words[0] in ("combining", "variation") or unicodedata.category(char)[0] == "C":
        return ""
    if unicodedata.east_asian_width(char) in "WF":
        families = ["sanscjk"]
    elif features.check("raqm"):
        families = [style + "".join(words[:length]) for style in ("sans", "serif") for length in (1, 2)]
        families += _GENERAL
    else:  # Without Raqm, letters would be neither joined nor put in order.
        return ""
    installed = (family for family in families if f"noto{family}-regular" in _files())
    return next((family for family in installed if has_glyph(font(family, 16), char)), "")
