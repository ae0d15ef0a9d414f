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
from bot.render.pictures import noto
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
_JOINERS = "\u200c\u200d"
_MOST_MARKS = 3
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
    """Keep what can be drawn of a name, emoji included, or return the fallback if that would lose a letter.

    With no fallback, text is kept while half of its letters are.
    """
    runs = [(run, emoji) if emoji else (unicodedata.normalize("NFKC", run), emoji) for run, emoji in _runs(name)]
    name = "".join(run for run, _ in runs)
    kept = " ".join("".join(run if emoji else _drawable_part(run) for run, emoji in runs).split())
    only_scraps = kept != name and not _letters(kept) and not any(emoji for _, emoji in runs)
    needed = _letters(name) if fallback else _letters(name) / 2
    return fallback if not kept or only_scraps or _letters(kept) < needed else kept


def _drawable_part(text: str) -> str:
    kept, marks, family = "", 0, ""
    for char in text:
        if char in _JOINERS or unicodedata.category(char)[0] == "M":
            marks += 1
            # A script's own marks spell its words. Any others, or too many, would pile up over other lines.
            if family and marks <= _MOST_MARKS and (char in _JOINERS or _family(char) == family):
                kept += char
        else:
            marks = 0
            family = _family(char)
            if family or char.isspace() or _drawable(char):
                kept += char
    return kept


def _family(char: str) -> str:
    """Return the Noto family for a character that Source Sans lacks, or else ""."""
    return "" if char.isascii() or _drawable(char) else noto.family_of(char)


def _pieces(text: str, face: ImageFont.FreeTypeFont) -> list[tuple[str, ImageFont.FreeTypeFont | None]]:
    """Split a line into pieces from left to right, each with its font. An emoji has none."""
    if text.isascii():
        return [(text, face)]
    bold = face.path == font_source_sans_pro.SourceSansProBold
    pieces: list[tuple[str, ImageFont.FreeTypeFont | None]] = []
    for run, emoji in _runs(text):
        if emoji:
            pieces.append((run, None))
            continue
        for char in run:
            own = noto.font(family, round(face.size), bold=bold) if (family := _family(char)) else face
            if pieces and (pieces[-1][1] is own or char in _JOINERS):
                pieces[-1] = pieces[-1][0] + char, pieces[-1][1]
            else:
                pieces.append((char, own))
    # Pillow orders the letters within a piece, but not the pieces of a right-to-left phrase.
    for phrase in re.finditer("R[RN]*R", "".join(_direction(piece) for piece, _ in pieces)):
        pieces[phrase.start() : phrase.end()] = reversed(pieces[phrase.start() : phrase.end()])
    return pieces


def _direction(text: str) -> str:
    """Return R for right-to-left text, L for left-to-right text, and N for text with no letters."""
    classes = set(map(unicodedata.bidirectional, text))
    return "R" if classes & {"R", "AL"} else "L" if "L" in classes else "N"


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
    return sum(own.getlength(run) if own else face.size * _EMOJI_WIDTH for run, own in _pieces(text, face))


def _letters(text: str) -> int:
    return sum(char.isalnum() for char in text)


@lru_cache(maxsize=4096)
def _drawable(char: str) -> bool:
    # Marks that survive normalising would pile up over other lines; controls have no shape.
    if unicodedata.category(char)[0] in "MC":
        return False
    return all(noto.has_glyph(font(16, bold=bold), char) for bold in (False, True))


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
    for (left, top), figure in _lettering(text, width, size, min(size, smallest), bold, anchor):
        ink = colour if figure.mode == "L" else figure
        image.paste(ink, (round(at[0] + left), round(at[1] + top)), figure)


@lru_cache(maxsize=1024)
def _lettering(
    text: str, width: float, size: int, smallest: int, bold: bool, anchor: str
) -> list[tuple[Point, Image.Image]]:
    """Return a line's pieces, each with its corner's offset from the anchor: masks for letters, and coloured emoji."""
    text, face = fit(text, width, size, smallest, bold=bold)
    across, down = anchor[0], anchor[1]
    x = -_length(text, face) * {"l": 0, "m": 0.5, "r": 1}[across]
    # Fonts differ in height, so every piece stands on Source Sans's baseline.
    baseline = 0 if down == "s" else face.getbbox("x", anchor="l" + down)[1] - face.getbbox("x", anchor="ls")[1]
    pieces = []
    for run, own in _pieces(text, face):
        step = own.getlength(run) if own else face.size * _EMOJI_WIDTH
        if own is None:
            figure = letter(run, round(face.size))
            middle = -face.size / 3 if down == "s" else 0
            pieces.append(((x + (step - figure.width) / 2, middle - figure.height / 2), figure))
        else:
            left, top, right, bottom = map(int, own.getbbox(run, anchor="ls"))
            mask = Image.new("L", (right - left, bottom - top))
            ImageDraw.Draw(mask).text((-left, -top), run, fill=255, font=own, anchor="ls")
            pieces.append(((x + left, baseline + top), mask))
        x += step
    return pieces


def polygon(image: Image.Image, points: Sequence[Point], colour: Colour) -> None:
    """Fill a polygon with smooth edges, which Pillow's own drawing lacks."""
    xs, ys = zip(*points, strict=True)
    left, top = math.floor(min(xs)), math.floor(min(ys))
    width, height = math.ceil(max(xs)) - left + 1, math.ceil(max(ys)) - top + 1
    mask = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    ImageDraw.Draw(mask).polygon([((x - left) * _OVERSAMPLE, (y - top) * _OVERSAMPLE) for x, y in points], fill=255)
    image.paste(colour, (left, top), mask.reduce(_OVERSAMPLE))


def stroke(image: Image.Image, points: Sequence[Point], width: int, colour: Colour) -> None:
    """Draw a line through some points, with smooth edges."""
    xs, ys = zip(*points, strict=True)
    left, top = math.floor(min(xs)) - width, math.floor(min(ys)) - width
    mask = Image.new("L", (2 * (math.ceil(max(xs)) - left + width), 2 * (math.ceil(max(ys)) - top + width)))
    ImageDraw.Draw(mask).line([(2 * (x - left), 2 * (y - top)) for x, y in points], 255, 2 * width, "curve")
    image.paste(colour, (left, top), mask.reduce(2))


def encode(image: Image.Image) -> bytes:
    """Encode an RGB picture as a palette PNG, a fraction of the size of a full-colour one."""
    buffer = io.BytesIO()
    # The default level of compression takes twice as long, to save an eighth of the bytes.
    image.quantize(256, Image.Quantize.FASTOCTREE).save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()
