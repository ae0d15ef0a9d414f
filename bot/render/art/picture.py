"""A card as a file to upload."""

import io

from bot.render.pictures.frame import SIDE, card


def png(emoji: str, kind: str) -> bytes:
    file = io.BytesIO()
    card(emoji, kind, SIDE).save(file, "PNG")
    return file.getvalue()
