"""The child process that draws cards: it reads [emoji, kind] pairs as JSON, and writes a data URI a line."""

import base64
import io
import json
import sys

from bot.render.pictures.frame import SIDE, card

for emoji, kind in json.load(sys.stdin):
    png = io.BytesIO()
    card(emoji, kind, SIDE).save(png, "PNG")
    sys.stdout.write(f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}\n")
    sys.stdout.flush()
