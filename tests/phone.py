"""How tall a message's last embed and its controls are on a phone 390 px wide. It errs on the tall side."""

import re

from bot.render.text import width_of

SCREEN = 640
LINE, BUTTON_ROW = 270, 302


def _lines(widths, room, gap):
    """Count the lines that words or buttons wrap to. A word wider than a line is broken."""
    lines, left = 0, 0
    for width in widths:
        if width + gap <= left:
            left -= width + gap
        else:
            whole, rest = divmod(max(width - 1, 0), room)
            lines, left = lines + whole + 1, room - rest - 1
    return max(lines, 1)


def _as_shown(line):
    line = re.sub(r"<a?:\w+:\d+>", "🐱", line)
    line = re.sub(r"<t:\d+:R>|<[@#]\S+>", "in 20 seconds", line)
    line = re.sub(r"\[(.+?)\]\(https://\S+?\)", r"\1", line)
    line = re.sub(r"`(.+?)`", r"i\1i", line)
    return re.sub(r"^(-#|#+|>) |[*\\]|~~|__", "", line).replace("▰", "m").replace("▱", "m").replace("\u2003", "M.")


def _text(text, scale=1.0):
    total = 0
    for line in text.splitlines():
        size, step, margin = scale, 19.25 * scale, 0
        if line.startswith("#"):
            size, step, margin = 1.22, 22, 19
        elif line.startswith("-# "):
            size, step = 0.875, 17
        total += margin + step * _lines([width_of(word) * size for word in _as_shown(line).split(" ")], LINE, 4 * size)
    return total


def _controls(row):
    parts = row["components"]
    if "options" in parts[0]:
        return 46
    return 40 * _lines([26 + width_of(one["label"]) + 26 * ("emoji" in one) for one in parts], BUTTON_ROW, 8) - 2


def height(message):
    """Measure a message's JSON. Phones may put a thumbnail under the text, so it counts in full."""
    total = 29 + sum(map(_controls, message["components"]))
    for embed in message["embeds"][-1:]:
        total += _text(embed.get("description", "")) + 92 * ("thumbnail" in embed) + 295 * ("image" in embed)
        total += sum(10 + _text(one["name"], 1.07) + _text(one["value"]) for one in embed.get("fields", ()))
        if "title" in embed:
            total += 12 + _text(embed["title"], 1.2)
        if "footer" in embed:
            total += 8 + _text(embed["footer"]["text"], 0.86)
    return round(total)
