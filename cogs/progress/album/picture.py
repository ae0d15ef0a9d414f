"""A page of the album as a picture, with lettering that can still be read at the width of a phone."""

import math
from collections.abc import Collection
from functools import lru_cache

from PIL import Image, ImageDraw, ImageOps

from bot.language import translated
from bot.render.pictures import frame
from bot.render.pictures.canvas import GOLD, INK, MUTED, NIGHT, PARCHMENT, STONE, WALL, encode, font, legible, write
from bot.render.pictures.emoji import sprite
from cogs.progress.album.catalogue import PAGE_SIZE, Collectible, Page

_WIDTH = 760
_MARGIN = 12
_COLUMNS = 4
_CELL_WIDTH = (_WIDTH - 2 * _MARGIN) // _COLUMNS
_CELL_HEIGHT = 214  # Three rows are no taller than the page is wide, since a taller picture is shown smaller.
_HEADER = 104
_SIDE = 136
_NAME_WIDTH = _CELL_WIDTH - 8
_NAME_SIZE = 30
_FRAMES = {"monster": "foes", "enemy": "foes", "gear": "gear", "twist": "tricks", "champion": "heroes"}


def draw_page(page: Page, owned: Collection[str]) -> bytes:
    """Draw a page's cards, with those that are not `owned` in shadow. A full page gets a gilt border."""
    height = _HEADER + math.ceil(len(page.cards) / _COLUMNS) * _CELL_HEIGHT + _MARGIN
    image = Image.new("RGB", (_WIDTH, height), NIGHT)
    draw = ImageDraw.Draw(image)
    collected, total = page.collected(owned), len(page.cards)
    write(image, (28, 58), legible(page.title, "?"), width=570, size=44, bold=True, anchor="ls")
    write(image, (_WIDTH - 28, 58), f"{collected}/{total}", width=130, size=44, colour=GOLD, bold=True, anchor="rs")
    draw.rounded_rectangle((28, 74, _WIDTH - 28, 84), 5, INK)
    if collected:
        draw.rounded_rectangle((28, 74, 28 + (_WIDTH - 56) * collected // total, 84), 5, GOLD)
    if collected == total:
        draw.rectangle((0, 0, _WIDTH - 1, height - 1), outline=GOLD, width=6)
    for place, card in enumerate(page.cards):
        row, column = divmod(place, _COLUMNS)
        in_row = min(_COLUMNS, total - row * _COLUMNS)
        middle = (_WIDTH + (2 * column + 1 - in_row) * _CELL_WIDTH) // 2
        _draw_card(image, card, middle, _HEADER + row * _CELL_HEIGHT, owned=card.key in owned)
    return encode(image)


def _draw_card(image: Image.Image, card: Collectible, middle: int, top: int, *, owned: bool) -> None:
    tile = _tile(card, owned=owned)
    image.paste(tile, (middle - _SIDE // 2, top), tile)
    for nth, line in enumerate(_wrapped(legible(translated(card.name), "?"))):
        at = (middle, top + _SIDE + _NAME_SIZE * (nth + 1))
        write(image, at, line, width=_NAME_WIDTH, size=_NAME_SIZE, colour=PARCHMENT if owned else MUTED, bold=owned)


@lru_cache(maxsize=4 * PAGE_SIZE)
def _tile(card: Collectible, *, owned: bool) -> Image.Image:
    """Draw a card's art, or its silhouette in an empty slot; callers must not change it."""
    if owned:
        return frame.card(card.emoji, _FRAMES[card.kind], _SIDE)
    side = 2 * _SIDE
    slot = Image.new("RGBA", (side, side), (*STONE, 0))
    ImageDraw.Draw(slot).rounded_rectangle((0, 0, side - 1, side - 1), 32, STONE, WALL, 6)
    figure = ImageOps.contain(sprite(card.emoji), (side * 2 // 3, side * 2 // 3))
    slot.paste(INK, ((side - figure.width) // 2, (side - figure.height) // 2), figure)
    return slot.reduce(2)


def _wrapped(name: str) -> list[str]:
    """Break a long name into the two lines that are nearest in width."""
    length = font(_NAME_SIZE, bold=True).getlength
    if length(name) <= _SIDE:
        return [name]
    breaks = [[name[:at], name[at + 1 :]] for at, letter in enumerate(name) if letter == " "]
    return min(breaks, key=lambda lines: max(map(length, lines)), default=[name])
