"""A finished duel as a picture: both champions, and a chart of how their health fell."""

from functools import cache

from PIL import Image, ImageDraw

from bot.language import tr, trc
from bot.render.duel.finale import Duellist
from bot.render.pictures import canvas
from bot.render.pictures.canvas import Colour, legible, polygon, stroke, write
from bot.render.pictures.charges import CROWN, stamp
from bot.render.pictures.shapes import disc, placed, star

# A phone shows this at half size, so no lettering is under 22 pixels.
_WIDTH, _HEIGHT, _HEAD = 720, 700, 72
_FACE_Y, _FACE_RADIUS = 240, 92
_WINNER_X, _LOSER_X = 175, 545
_CHART_LEFT, _CHART_TOP, _CHART_RIGHT, _CHART_BOTTOM = 70, 492, 680, 652
_MOST_TICKS = 12
_LOSER: Colour = (120, 184, 240)


def poster(title: str, measure: str, winner: Duellist, loser: Duellist) -> bytes:
    """Draw the winner in gold on the left and the loser in blue on the right, as a PNG."""
    image = _backdrop().copy()
    write(image, (_WIDTH // 2, 48), title, width=660, size=38, bold=True)
    _draw_side(image, _WINNER_X, winner, canvas.GOLD)
    _draw_side(image, _LOSER_X, loser, _LOSER)
    write(image, (364, _FACE_Y), trc("defeated", "beat"), width=110, size=40, bold=True, anchor="mm")
    write(
        image,
        (_WIDTH // 2, 468),
        tr("{measure}, turn by turn", measure=measure),
        width=660,
        size=26,
        colour=canvas.MUTED,
    )
    _draw_chart(image, winner.health, loser.health)
    return canvas.encode(image)


@cache
def _backdrop() -> Image.Image:
    """Draw all that every duel shares; callers must copy it."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), canvas.NIGHT)
    draw = ImageDraw.Draw(image)
    draw.polygon([(0, 0), (400, 0), (335, 432), (0, 432)], fill=canvas.WINE)
    draw.rectangle((0, 432, _WIDTH, _HEIGHT), fill=canvas.INK)
    draw.rectangle((0, 0, _WIDTH, _HEAD), fill=canvas.CRIMSON)
    draw.rectangle((0, _HEAD - 3, _WIDTH, _HEAD), fill=canvas.GOLD)
    polygon(image, placed(star(16, 128, 100), _WINNER_X, _FACE_Y), canvas.CRIMSON)
    for x, colour in ((_WINNER_X, canvas.GOLD), (_LOSER_X, _LOSER)):
        polygon(image, disc(x, _FACE_Y, _FACE_RADIUS), colour)
        polygon(image, disc(x, _FACE_Y, _FACE_RADIUS - 7), canvas.PARCHMENT)
    stamp(image, CROWN, (_WINNER_X, _FACE_Y - _FACE_RADIUS - 24), 72, canvas.GOLD)
    return image


def _draw_side(image: Image.Image, x: int, one: Duellist, colour: Colour) -> None:
    write(image, (x, _FACE_Y), one.emoji, width=170, size=120, anchor="mm")
    write(image, (x, 386), legible(one.name, one.fallback), width=310, size=40, colour=colour, bold=True)
    write(image, (x, 418), legible(one.caption, ""), width=310, size=26, colour=canvas.MUTED)


def _draw_chart(image: Image.Image, winner: tuple[int, ...], loser: tuple[int, ...]) -> None:
    turns, most = len(winner) - 1, max(*winner, *loser)

    def at(turn: int, health: int) -> tuple[float, float]:
        across, up = (_CHART_RIGHT - _CHART_LEFT) * turn / turns, (_CHART_BOTTOM - _CHART_TOP) * health / most
        return _CHART_LEFT + across, _CHART_BOTTOM - up

    for health in (0, most):
        x, y = at(0, health)
        ImageDraw.Draw(image).line([(x, y), at(turns, health)], fill=canvas.STONE, width=2)
        write(image, (x - 14, y), str(health), width=54, size=24, colour=canvas.MUTED, anchor="rm")
    for turn in range(turns, 0, -1 - (turns - 1) // _MOST_TICKS):
        write(image, (at(turn, 0)[0], _CHART_BOTTOM + 34), str(turn), width=48, size=24, colour=canvas.MUTED)
    for series, colour in ((loser, _LOSER), (winner, canvas.GOLD)):
        points = [at(turn, health) for turn, health in enumerate(series)]
        stroke(image, points, 6, colour)
        polygon(image, disc(*points[-1], 9), colour)
