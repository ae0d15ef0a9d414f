"""A player's line on the table, which is one line of a phone however long the name."""

from collections.abc import Sequence

from bot.render.look import Cast
from bot.render.text import short_names

NAME_WIDTH, TAG_WIDTH = 108, 20


def table_names(cast: Cast, tags: Sequence[str]) -> Sequence[str]:
    """Shorten the names to the px that a line leaves them, which is less if any seat is tagged."""
    return short_names(cast.names, NAME_WIDTH - TAG_WIDTH if any(tags) else NAME_WIDTH)


def standing(sign: str, level: int, name: str, figures: str, *, due: bool, leads: bool, mark: str = "") -> str:
    """Write a line. The arrow or the crown takes the place of `sign`; with both, the crown goes last."""
    if due:
        return f"▶️ `Lv{level}` **{name}** {figures} {'👑' if leads else mark}".rstrip()
    return f"{'👑' if leads else sign} `Lv{level}` {name} {figures} {mark}".rstrip()
