"""A player's line on the table, which is one line of a phone however long the name."""

from bot.language import tr
from bot.render.look import Cast
from bot.render.text import short_names

TAG_WIDTH, HEADLINE_WIDTH = 20, 125
AFTER_THE_LEVEL = 168
"""The px of a phone's line that are left for a name and its figures, beside a thumbnail."""


def headline_name(cast: Cast, seat: int) -> str:
    """Shorten a name for a heading or a sentence."""
    return short_names(cast.names, HEADLINE_WIDTH)[seat]


def standing(
    cast: Cast, seat: int, *, sign: str, tag: str, level: int, figures: str, due: bool, leads: bool, mark: str = "",
    width: int,
) -> str:  # fmt: skip
    """Write a line. It opens with the first there is of the arrow, the crown, the seat's tag and `sign`.

    `width` is the px that the figures leave for the name.
    """
    lead = "▶️" if due else "👑" if leads else tag.strip() or sign
    tag = tag if due or leads else ""
    name = short_names(cast.names, width - TAG_WIDTH if tag else width)[seat]
    if due:
        name, mark = f"**{name}**", "👑" if leads else mark
    badge = tr("Lv{level}", level=level)
    return f"{lead} `{badge}` {name}{tag} {figures} {mark}".rstrip()
