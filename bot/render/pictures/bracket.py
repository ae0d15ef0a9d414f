"""A knock-out tree of up to 32 places."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.language import language, tr, trc
from bot.render.pictures import canvas
from bot.render.pictures.canvas import Colour, legible, polygon, write
from bot.render.pictures.charges import CROWN, stamp
from bot.render.pictures.contender import Contender
from bot.render.pictures.heraldry import coat_of_arms
from bot.render.pictures.shapes import box, disc, placed, star, turned

# A phone fits a picture into a square of about 270 px. So none is taller than wide, and no lettering is under _SMALL.
_WIDTH, _HEAD, _FOOT = 720, 66, 78
_SMALL = 28
_MOST_ON_ONE_WING = 8
_ROW_HEIGHTS = {4: 116, 8: 72, 16: 72, 32: 36}
_MARGIN, _TAB = 4, 34
_FADED: Colour = (176, 171, 192)
_CROSS: Colour = (240, 84, 84)
_MEMBER: Colour = (120, 214, 255)


Field = Sequence[Contender | None]
Banner = tuple[str, Colour]


class _Layout(NamedTuple):
    """A wing's rows, where its plates begin and end, and the x of each round's junctions, from the wing's edge."""

    rows: int
    row_height: int
    start: int
    end: int
    junctions: Sequence[int]

    def y(self, place: int, level: int = 0) -> int:
        """Return the height of the junction that a place has reached after so many wins."""
        span = min(1 << level, self.rows)
        return _HEAD + round((place % self.rows // span + 0.5) * span * self.row_height)

    def x(self, place: int, inward: int) -> int:
        return inward if place < self.rows else _WIDTH - inward


def bracket(title: str, field: Field, banners: Sequence[Banner], honour: str, vacant: str | None = None) -> bytes:
    """Draw 4, 8, 16 or 32 places as a PNG. None is a `vacant` place, and any `banners` share the places equally."""
    if len(field) not in _ROW_HEIGHTS:
        raise ValueError(f"A bracket picture holds 4, 8, 16 or 32 places, not {len(field)}.")
    vacant = tr("To be decided") if vacant is None else vacant
    return _drawn(title, tuple(field), tuple(banners), honour, vacant, language())


@lru_cache(maxsize=16)
def _drawn(
    title: str,
    field: tuple[Contender | None, ...],
    banners: tuple[Banner, ...],
    honour: str,
    vacant: str,
    _language: str,
) -> bytes:
    """Draw a tree once for all who ask, until something in it changes."""
    tabbed = len(banners) > 1
    layout = _layout(len(field), tabbed)
    image = Image.new("RGB", (_WIDTH, _HEAD + layout.rows * layout.row_height + _FOOT), canvas.NIGHT)
    _draw_head(image, title, banners[0][1] if len(banners) == 1 else canvas.CRIMSON)
    if tabbed:
        _draw_tabs(image, layout, banners, len(field) // len(banners))
    _draw_tree(image, layout, field)
    for place in range(len(field)):
        _draw_plate(image, layout, field, place, vacant)
    _draw_foot(image, field, honour)
    return canvas.encode(image)


def _layout(places: int, tabbed: bool) -> _Layout:
    height, rounds = _ROW_HEIGHTS[places], places.bit_length() - 1
    start = _MARGIN + (_TAB + 3) * tabbed
    if places > _MOST_ON_ONE_WING:
        return _Layout(
            places // 2, height, start, 336 - 8 * (rounds - 1), [*range(352 - 8 * rounds, 337, 8), _WIDTH // 2]
        )
    end, last = _WIDTH - 130 - 38 * rounds, _WIDTH - 58
    junctions = [last - (last - end - 42) * later // (rounds - 1) for later in reversed(range(rounds))]
    return _Layout(places, height, start, end, junctions)


def _holder(field: Field, place: int, level: int) -> Contender | None:
    """Return whoever has won the junction that lies so many rounds on from a place."""
    first = place >> level << level
    return next((one for one in field[first : first + (1 << level)] if one and one.wins >= level), None)


def _is_out(field: Field, place: int) -> bool:
    one = field[place]
    if one is None or 1 << one.wins >= len(field):
        return False
    return one.out or _holder(field, place, one.wins + 1) is not None


def _draw_head(image: Image.Image, title: str, colour: Colour) -> None:
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, _WIDTH, _HEAD - 7), fill=colour)
    for y in (4, _HEAD - 13):
        draw.rectangle((0, y, _WIDTH, y + 1), fill=canvas.GOLD)
    for x in (34, _WIDTH - 34):
        polygon(image, placed(star(4, 14, 5), x, 29), canvas.GOLD)
    write(image, (_WIDTH // 2, 42), title, width=600, size=36, smallest=_SMALL, bold=True)


def _draw_tabs(image: Image.Image, layout: _Layout, banners: Sequence[Banner], places_each: int) -> None:
    for nth, (name, colour) in enumerate(banners):
        tab = Image.new("RGB", (places_each * layout.row_height - 4, _TAB), colour)
        write(tab, (tab.width / 2, 27), name.upper(), width=tab.width, size=_SMALL, smallest=_SMALL, bold=True)
        first = nth * places_each
        corner = layout.x(first, _MARGIN + _TAB // 2) - _TAB // 2, layout.y(first) - layout.row_height // 2 + 2
        image.paste(tab.transpose(Image.Transpose.ROTATE_90), corner)


def _draw_tree(image: Image.Image, layout: _Layout, field: Field) -> None:
    """Draw every path thin, then each winner's thick, and in gold for as long as they stand."""
    rounds = len(layout.junctions)
    for place in range(len(field)):
        _draw_path(image, layout, place, rounds, canvas.PALE_STONE, 1)
    for place, one in sorted(enumerate(field), key=lambda entry: not _is_out(field, entry[0])):
        if one:
            _draw_path(image, layout, place, one.wins, _FADED if _is_out(field, place) else canvas.GOLD, 3)
    winged = layout.rows < len(field)  # Two wings leave room for arms only where they meet.
    for level in range(rounds if winged else 1, rounds + 1):
        for place in range(0, len(field), 1 << level):
            x, y = layout.x(place, layout.junctions[level - 1]), layout.y(place, level)
            height = 104 if level == rounds and not winged else min(layout.row_height - 14 + 6 * level, 62)
            if holder := _holder(field, place, level):
                _draw_arms(image, x, y, height, holder.name)
                if level == rounds:
                    stamp(image, CROWN, (x, y - height * 0.74), height * 0.5, canvas.GOLD)
            elif level == rounds:
                polygon(image, disc(x, y, height * 0.4), canvas.STONE)
                stamp(image, CROWN, (x, y), height * 0.5, _FADED)


def _draw_path(image: Image.Image, layout: _Layout, place: int, rounds: int, colour: Colour, half: int) -> None:
    draw = ImageDraw.Draw(image)
    x, y = layout.x(place, layout.end), layout.y(place)
    for level, junction in enumerate(layout.junctions[:rounds], 1):
        to_x, to_y = layout.x(place, junction), layout.y(place, level)
        draw.rectangle((min(x, to_x) - half, y - half, max(x, to_x) + half - 1, y + half - 1), fill=colour)
        draw.rectangle((to_x - half, min(y, to_y) - half, to_x + half - 1, max(y, to_y) + half - 1), fill=colour)
        x, y = to_x, to_y


def _draw_plate(image: Image.Image, layout: _Layout, field: Field, place: int, vacant: str) -> None:
    one, out = field[place], _is_out(field, place)
    left, right = sorted(layout.x(place, edge) for edge in (layout.start, layout.end))
    y, half = layout.y(place), layout.row_height // 2
    # The two plates of a pairing lean together, so that the gap shows who meets whom.
    top, bottom = (y - half + 1, y + half - 4) if place % 2 else (y - half + 2, y + half - 1)
    y = (top + bottom + 1) // 2
    fill, rim = canvas.WALL if out or one is None else canvas.STONE, _MEMBER if one and one.member else None
    ImageDraw.Draw(image).rounded_rectangle((left, top, right, bottom), 6, fill, rim, 2)
    if one is None:
        write(
            image, (left + 16, y), vacant, width=right - left, size=_SMALL, smallest=_SMALL, colour=_FADED, anchor="lm"
        )
        return
    # Two wings need the width for names, so their shields are small, and beside the caption if there is one.
    winged, captioned = layout.rows < len(field), layout.row_height >= 2 * _SMALL
    height = _SMALL if winged else min(bottom - top - 5, 72)
    x = left + height * 5 // 6 + 12
    _draw_arms(image, (left + x) // 2, y + 16 * (winged and captioned), height, one.name, out)
    if one.member:
        right -= _SMALL
        polygon(image, placed(star(5, 13, 5), right + 11, y + 16 * captioned), _MEMBER)
    line = partial(write, image, smallest=_SMALL, anchor="ls")
    name = partial(line, text=legible(one.name, one.fallback), colour=_FADED if out else canvas.PARCHMENT, bold=not out)
    if not captioned:
        name((x, y + 9), width=right - x - 4, size=_SMALL)
        return
    name_x = left + 7 if winged else x
    name((name_x, y - 4), width=right + _SMALL * one.member - name_x - 4, size=34)
    line(
        (x, y + 24), legible(one.caption, ""), width=right - x - 2, size=_SMALL, colour=_FADED if out else canvas.MUTED
    )


def _draw_arms(image: Image.Image, x: int, y: int, height: int, name: str, out: bool = False) -> None:
    """Centre a shield on a point; that of an entrant who is out is grey and crossed."""
    arms = coat_of_arms(name, height)
    face = arms.convert("L").point(lambda level: 30 + level * 4 // 10) if out else arms
    image.paste(face, (x - arms.width // 2, y - height // 2), arms)
    if out:
        _draw_cross(image, x, y - 1, height * 0.3)


def _draw_cross(image: Image.Image, x: float, y: float, arm: float) -> None:
    for degrees in (45, -45):
        polygon(image, placed(turned(box(-arm, -arm / 6, arm, arm / 6), degrees), x, y), _CROSS)


def _draw_foot(image: Image.Image, field: Field, honour: str) -> None:
    """Name the winner, or until there is one explain the marks."""
    top = image.height - _FOOT + 6
    winner = _holder(field, 0, len(field).bit_length() - 1)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, top, _WIDTH, image.height), fill=canvas.GOLD if winner else canvas.INK)
    y = top + 34
    if winner:
        for x in (44, _WIDTH - 44):
            stamp(image, CROWN, (x, y), 46, canvas.WINE)
        caption, name = f"{honour} · {legible(winner.caption, '')}", legible(winner.name, winner.fallback)
        write(image, (_WIDTH // 2, y - 1), name, width=560, size=36, smallest=_SMALL, colour=canvas.INK, bold=True)
        write(
            image,
            (_WIDTH // 2, y + 28),
            caption,
            width=580,
            size=_SMALL,
            smallest=_SMALL,
            colour=canvas.WINE,
            bold=True,
        )
        return
    draw.rectangle((50, y - 3, 90, y + 2), fill=canvas.GOLD)
    _draw_cross(image, 282, y, 14)
    # Translators: the key to a bracket's marks. There is room for about 12, 8 and 20 letters.
    meanings = [(102, 160, trc("bracket key", "advanced")), (304, 104, trc("bracket key", "out"))]
    if any(one and one.member for one in field):
        polygon(image, placed(star(5, 14, 6), 424, y), _MEMBER)
        meanings.append((446, 260, trc("bracket key", "a member's fighter")))
    for x, width, meaning in meanings:
        write(image, (x, y + 8), meaning, width=width, size=_SMALL, colour=canvas.MUTED, anchor="ls")
