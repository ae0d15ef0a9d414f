"""The list of who is in a lobby, in as much detail as a phone's screen has room for."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.language import tr, translated, trn
from bot.render.cards import Card, Row, Select
from bot.render.text import escape, plain, short_names, width_of

_SCREEN, _TEXT_WIDTH, _CONTROLS_WIDTH = 630, 265, 302
_MOST_LISTED, _MOST_NAMED = 8, 16
_NARROWEST_NAME = 80


def _rows(widths: Iterable[float], room: int, gap: int) -> int:
    """Count the rows that words or buttons wrap to."""
    rows, used = 0, float(room)
    for width in widths:
        if used + gap + width <= room:
            used += gap + width
        else:
            rows, used = rows + 1 + int(width // room), width % room
    return rows


def _text_height(text: str, scale: float = 1) -> float:
    lines = plain(re.sub(r"<t:\d+:\w>", "in 20 minutes", text)).split("\n")
    rows = sum(_rows((scale * width_of(word) for word in line.split(" ")), _TEXT_WIDTH, 4) for line in lines)
    return 19.5 * scale * rows


def _row_height(row: Row) -> int:
    if isinstance(row, Select):
        return 46
    return 40 * _rows((28 + width_of(one.label) + 26 * bool(one.emoji) for one in row), _CONTROLS_WIDTH, 8)


def fits_a_phone(card: Card) -> bool:
    """Estimate whether a card without pictures fits the screen of a phone 390 px wide, with its controls."""
    fields = sum(10 + _text_height(f"{one.name}\n{one.value}") for one in card.fields)
    embed = 41 + _text_height(card.title, 1.2) + _text_height(card.text) + fields
    return embed + sum(map(_row_height, card.rows)) <= _SCREEN


def seat_line(badge: str, escaped_name: str, description: str) -> str:
    return f"{badge} **{escaped_name}** · {description}" if description else f"{badge} **{escaped_name}**"


def titled(description: str, title: str) -> str:
    """Put a player's title, if they wear one, before the description of their pick."""
    return " · ".join(filter(None, [title and f"*{escape(translated(title))}*", description]))


def full_rosters(
    badges: Sequence[str], names: Sequence[str], describe: Callable[[int], str], titles: Sequence[str] = ()
) -> Iterator[str]:
    """Return the lists that have a line for every seat: with titles, whole names, then short ones. A crowd has none."""
    if len(names) <= _MOST_LISTED:
        descriptions = [describe(seat) for seat in range(len(names))]
        if any(titles):
            yield "\n".join(map(seat_line, badges, map(escape, names), map(titled, descriptions, titles)))
        yield "\n".join(map(seat_line, badges, map(escape, names), descriptions)) or tr("Nobody yet.")
        width = _TEXT_WIDTH - 40 - max((width_of(plain(one)) for one in descriptions), default=0)
        yield "\n".join(map(seat_line, badges, short_names(names, max(width, _NARROWEST_NAME)), descriptions))


def brief_rosters(names: Sequence[str]) -> Iterator[str]:
    """Return ever shorter runs of names. The newest stay, so that whoever has just joined sees that it worked."""
    newest = names[-_MOST_NAMED:]
    if len(newest) == len(names):
        yield ", ".join(map(escape, names))
    short = short_names(newest, _NARROWEST_NAME)
    for count in range(len(short), 0, -1):
        run = ", ".join(short[-count:])
        yield (
            run
            if count == len(names)
            else trn("{names} and {count} more", "{names} and {count} more", len(names) - count, names=run)
        )
