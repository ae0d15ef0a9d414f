"""What every picture shares: colours, lettering, smooth shapes and encoding."""

import io
import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import font_source_sans_pro
from PIL import Image, ImageDraw, ImageFont

from bot.content.emoji import is_emoji
from bot.render.pictures.emoji import letter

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
_EMOJI_WIDTH = 1.15
_MODIFIERS = "[\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
# A flag, or a character with its modifiers and whatever is joined to it.
_CLUSTER = re.compile(f"[\U0001f1e6-\U0001f1ff]{{2}}|.{_MODIFIERS}(?:\u200d[^\\w\\s]{_MODIFIERS})*", re.DOTALL)


@lru_cache(maxsize=64)
def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    path = font_source_sans_pro.SourceSansProBold if bold else font_source_sans_pro.SourceSansPro
    # The basic engine needs no system library, so text measures the same on every host.
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def legible(name: str, fallback: str) -> str:
    """Keep what can be drawn of a name, emoji included, or give the fallback when that is under half of its letters."""
    runs = [(run, emoji) if emoji else (unicodedata.normalize("NFKC", run), emoji) for run, emoji in _runs(name)]
    name = "".join(run for run, _ in runs)
    parts = (run if emoji else "".join(one for one in run if one.isspace() or _drawable(one)) for run, emoji in runs)
    kept = " ".join("".join(parts).split())
    only_scraps = kept != name and not _letters(kept) and not any(emoji for _, emoji in runs)
    return fallback if not kept or only_scraps or 2 * _letters(kept) < _letters(name) else kept


def _runs(text: str) -> list[tuple[str, bool]]:
    """Split text into single emoji and the runs of lettering between them, saying of each whether it is an emoji."""
    if text.isascii():
        return [(text, False)]
    runs: list[tuple[str, bool]] = []
    for cluster in _CLUSTER.findall(text):
        if emoji := _emoji_of(cluster):
            runs.append((emoji, True))
        elif runs and not runs[-1][1]:
            runs[-1] = runs[-1][0] + cluster, False
        else:
            runs.append((cluster, False))
    return runs


@lru_cache(maxsize=1024)
def _emoji_of(cluster: str) -> str:
    """Return the emoji to draw for a cluster, if any. A © or the digit of a keycap stays a letter."""
    if not cluster[0].isascii() and is_emoji(cluster) and (len(cluster) > 1 or not _drawable(cluster)):
        return cluster
    return cluster[0] if is_emoji(cluster[0]) and not _drawable(cluster[0]) else ""


def _length(text: str, face: ImageFont.FreeTypeFont) -> float:
    return sum(face.size * _EMOJI_WIDTH if emoji else face.getlength(run) for run, emoji in _runs(text))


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
    for trial in [*range(size, smallest, -2), smallest]:
        face = font(trial, bold=bold)
        if _length(text, face) <= width:
            return text, face
    fitting = ""
    for cluster in _CLUSTER.finditer(text):
        shortened = text[: cluster.start()].rstrip() + "…"
        if _length(shortened, face) > width:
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
    across, down = anchor[0], anchor[1]
    x, y = at[0] - _length(text, face) * {"l": 0, "m": 0.5, "r": 1}[across], at[1]
    for run, emoji in _runs(text):
        step = _length(run, face)
        if emoji:
            figure = letter(run, round(face.size))
            middle = y - face.size / 3 if down == "s" else y
            image.paste(figure, (round(x + (step - figure.width) / 2), round(middle - figure.height / 2)), figure)
        else:
            ImageDraw.Draw(image).text((round(x), y), run, fill=colour, font=face, anchor="l" + down)
        x += step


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
