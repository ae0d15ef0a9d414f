"""The chooser's picture: a member's arms, name and title."""

from PIL import Image, ImageDraw

from bot.language import tr
from bot.render.pictures import canvas
from bot.render.pictures.canvas import legible, write
from bot.render.pictures.heraldry import coat_of_arms
from bot.render.regalia import Arms

_WIDTH, _HEIGHT, _TEXT_MIDDLE, _TEXT_WIDTH = 720, 260, 470, 450


def draw_preview(name: str, fallback: str, title: str, chosen: Arms) -> bytes:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), canvas.NIGHT)
    ImageDraw.Draw(image).rectangle((0, _HEIGHT - 6, _WIDTH, _HEIGHT), fill=canvas.GOLD)
    arms = coat_of_arms(name, 220, chosen)
    image.paste(arms, (32, 16), arms)
    shown = legible(name, legible(fallback, tr("A member")))
    write(image, (_TEXT_MIDDLE, 120 if title else 146), shown, width=_TEXT_WIDTH, size=56, smallest=30, bold=True)
    write(image, (_TEXT_MIDDLE, 176), title, width=_TEXT_WIDTH, size=38, smallest=26, colour=canvas.GOLD)
    return canvas.encode(image)
