"""The champion as a picture: their arms, and everyone whom they beat on the way."""

from collections.abc import Sequence
from math import prod

from PIL import Image, ImageDraw

from bot.language import number, tr, translated
from bot.render.pictures import canvas
from bot.render.pictures.canvas import legible, polygon, write
from bot.render.pictures.charges import CROWN, stamp
from bot.render.pictures.heraldry import coat_of_arms
from bot.render.pictures.shapes import placed, star
from bot.render.tournament.results import Billing
from bot.render.tournament.words import percent, weapon_icon

_WIDTH, _HEAD, _ROW, _FOOT = 720, 310, 58, 76


def poster(champion: Billing, fighters: int, road: Sequence[tuple[Billing, float]]) -> bytes:
    """Draw a PNG. `road` has each foe in the order met, with the chance that the champion had against them."""
    image = Image.new("RGB", (_WIDTH, _HEAD + 16 + _ROW * len(road) + _FOOT), canvas.NIGHT)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, _WIDTH, _HEAD), fill=canvas.WINE)
    draw.rectangle((0, _HEAD - 4, _WIDTH, _HEAD), fill=canvas.GOLD)
    polygon(image, placed(star(16, 136, 104), 150, 160), canvas.CRIMSON)
    _draw_arms(image, 150, 184, 170, champion)
    stamp(image, CROWN, (150, 62), 80, canvas.GOLD)
    write(
        image,
        (498, 104),
        tr("Champion of {fighters}", fighters=number(fighters)),
        width=400,
        size=36,
        colour=canvas.GOLD,
        bold=True,
    )
    write(image, (498, 176), legible(champion.name, champion.fallback), width=410, size=58, bold=True)
    weapon = legible(f"{weapon_icon(champion.weapon)} {translated(champion.weapon)}", "")
    write(image, (498, 232), weapon, width=400, size=32, colour=canvas.MUTED)
    for nth, (foe, chance) in enumerate(road):
        y = _HEAD + 8 + _ROW * nth + _ROW // 2
        draw.rounded_rectangle((12, y - _ROW // 2 + 3, _WIDTH - 12, y + _ROW // 2 - 3), 8, canvas.WALL)
        _draw_arms(image, 46, y, 44, foe)
        write(
            image,
            (80, y + 10),
            tr("beat {name}", name=legible(foe.name, foe.fallback)),
            width=410,
            size=30,
            anchor="ls",
        )
        odds = tr("{odds} chance", odds=percent(chance))
        write(image, (_WIDTH - 28, y + 10), odds, width=195, size=26, colour=canvas.MUTED, anchor="rs")
    draw.rectangle((0, image.height - _FOOT, _WIDTH, image.height), fill=canvas.GOLD)
    run = tr("The chance of winning them all: {odds}", odds=percent(prod(chance for _, chance in road)))
    write(image, (_WIDTH // 2, image.height - 27), run, width=680, size=32, colour=canvas.INK, bold=True)
    return canvas.encode(image)


def _draw_arms(image: Image.Image, x: int, y: int, height: int, fighter: Billing) -> None:
    arms = coat_of_arms(fighter.name, height, fighter.arms)
    image.paste(arms, (x - arms.width // 2, y - height // 2), arms)
