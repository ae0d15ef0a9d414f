"""What every picture shares: colours, lettering, smooth shapes and encoding."""

import io
import math
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import font_source_sans_pro
from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
Point = tuple[float, float]

INK: Colour = (18, 16, 24)
NIGHT: Colour = (30, 28, 40)
WALL: Colour = (39, 36, 52)
STONE: Colour = (68, 65, 86)
PALE_STONE: Colour = (104, 100, 124)
MUTED: Colour = (202, 197, 214)
PARCHMENT: Colour = (245, 236, 214)
GOLD: Colour = (238, 190, 72)
SILVER: Colour = (204, 210, 222)
BRONZE: Colour = (212, 142, 88)
CRIMSON: Colour = (150, 32, 48)
WINE: Colour = (100, 22, 38)

_OVERSAMPLE = 4
_NONCHARACTER = "\uffff"


@lru_cache(maxsize=64)
def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    path = font_source_sans_pro.SourceSansProBold if bold else font_source_sans_pro.SourceSansPro
    # The basic engine needs no system library, so text measures the same on every host.
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def legible(name: str, fallback: str) -> str:
    """Keep what the font can draw of a name, or give the fallback when that is under half of its letters."""
    name = unicodedata.normalize("NFKC", name)
    kept = " ".join("".join(char for char in name if char.isspace() or _drawable(char)).split())
    if not kept or (kept != name and 2 * _letters(kept) < max(_letters(name), 1)):
        return fallback
    return kept


def _letters(text: str) -> int:
    return sum(char.isalnum() for char in text)


@lru_cache(maxsize=4096)
def _drawable(char: str) -> bool:
    # Marks that survive normalising would pile up over other lines; controls have no shape.
    if unicodedata.category(char)[0] in "MC":
        return False
    # Pillow cannot list a font's glyphs, but every missing one is drawn as the same box.
    return all(_glyph(char, bold) != _glyph(_NONCHARACTER, bold) for bold in (False, True))


def _glyph(char: str, bold: bool) -> bytes:
    return bytes(font(16, bold=bold).getmask(char))


def fit(text: str, width: float, size: int, smallest: int, *, bold: bool = False) -> tuple[str, ImageFont.FreeTypeFont]:
    """Shrink one line of text until it fits the width, and at the smallest size cut it short with an ellipsis."""
    for trial in range(size, smallest, -2):
        face = font(trial, bold=bold)
        if face.getlength(text) <= width:
            return text, face
    face = font(smallest, bold=bold)
    if face.getlength(text) <= width:
        return text, face
    fitting = ""
    for end in range(len(text)):
        shortened = text[:end].rstrip() + "…"
        if face.getlength(shortened) > width:
            break
        fitting = shortened
    return fitting, face


def write(
    image: Image.Image,
    at: Point,
    text: str,
    *,
    width: float,
    size: int,
    smallest: int = 22,
    colour: Colour = PARCHMENT,
    bold: bool = False,
    anchor: str = "ms",
) -> None:
    """Draw one fitted line of legible text, by default centred on a point of its baseline."""
    text, face = fit(text, width, size, min(size, smallest), bold=bold)
    ImageDraw.Draw(image).text(at, text, fill=colour, font=face, anchor=anchor)


def polygon(image: Image.Image, points: Sequence[Point], colour: Colour) -> None:
    """Fill a polygon with smooth edges, which Pillow's own drawing lacks."""
    xs, ys = zip(*points, strict=True)
    left, top = math.floor(min(xs)), math.floor(min(ys))
    width, height = math.ceil(max(xs)) - left + 1, math.ceil(max(ys)) - top + 1
    mask = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    ImageDraw.Draw(mask).polygon([((x - left) * _OVERSAMPLE, (y - top) * _OVERSAMPLE) for x, y in points], fill=255)
    image.paste(colour, (left, top), mask.reduce(_OVERSAMPLE))


def encode(image: Image.Image) -> bytes:
    """Encode an opaque picture as a palette PNG, a fraction of the size of a full-colour one."""
    buffer = io.BytesIO()
    image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(buffer, "PNG")
    return buffer.getvalue()
