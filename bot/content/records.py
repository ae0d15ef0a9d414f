"""Record files: one JSON record, one a line, or an array of them."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.content.documents import json_values
from bot.content.shapes import convert
from bot.content.shipped import content_at
from bot.content.spelling import keyed, keys_of, read_loosely
from bot.content.text import LONGEST_NAME, clean_name, decode
from bot.errors import InputError
from bot.games.game import AnyGame
from bot.games.record import FORMAT, Move, Record
from bot.games.registry import find_mode
from bot.language import tr

MOST_BYTES = 32 * 2**20


class Recorded(NamedTuple):
    """A game at its start, with the names of its seats and the moves to come."""

    game: AnyGame
    names: list[str]
    moves: list[Move]


def records_in(data: bytes) -> Iterator[object]:
    """Yield each record of a file, for `open_record` to check."""
    for value in json_values(decode(data)):
        yield from value if isinstance(value, list) else [value]


def open_record(value: object) -> Recorded:
    _check_format(value)
    record = read_loosely(value, Record)
    mode = find_mode(record.game, record.rules)
    if not 1 <= record.version <= mode.version:
        raise InputError(
            "This Jester knows these rules up to version {version}. A newer one may read this record.",
            version=mode.version,
        )
    if record.content is None:
        content = content_at(mode, record.version)
    else:
        content = read_loosely(record.content, mode.types.content, "content")
    words = mode.seating(content, mode.types.options()).vocabulary()
    names, picks = [], []
    for nth, typed in enumerate(record.seats):
        where = f"seats[{nth}]"
        seat = keyed(typed, ["name", *keys_of(mode.types.pick)], where)
        name = convert(seat.pop("name", ""), str, f"{where}.name")
        names.append(clean_name(name)[:LONGEST_NAME] or tr("Seat {number}", number=nth + 1))
        picks.append(read_loosely(seat, mode.types.pick, where, words))
    options = read_loosely(record.options, mode.types.options, "options", words)
    return Recorded(mode(record.seed, content, options, picks), names, record.moves)


def _check_format(value: object) -> None:
    """Check the format first of all, since another format may have other keys."""
    for key, number in value.items() if isinstance(value, dict) else ():
        if key.strip().lower() == "format" and isinstance(number, int) and number != FORMAT:
            raise InputError(
                "This Jester reads record format {format} only. A newer one may read this record.", format=FORMAT
            )
