"""Record files: one JSON record, or one a line."""

from typing import NamedTuple

from bot.content.shapes import convert
from bot.content.shipped import content_of
from bot.content.text import LONGEST_NAME, clean_name
from bot.errors import InputError
from bot.games.game import AnyGame
from bot.games.record import FORMAT, Move, Record
from bot.games.registry import find_mode

MOST_BYTES = 32 * 2**20


class Recorded(NamedTuple):
    """A game at its start, with the names of its seats and the moves to come."""

    game: AnyGame
    names: list[str]
    moves: list[Move]


def open_record(value: object) -> Recorded:
    if isinstance(value, dict) and isinstance(value.get("format"), int) and value["format"] != FORMAT:
        raise InputError(f"This Jester reads record format {FORMAT} only. A newer one may read this record.")
    record = convert(value, Record)
    mode = find_mode(record.game, record.rules)
    if not 1 <= record.version <= mode.version:
        raise InputError(
            f"This Jester knows these rules up to version {mode.version}. A newer one may read this record."
        )
    names, picks = [], []
    for nth, seat in enumerate(record.seats):
        name = convert(seat.get("name", ""), str, f"seats[{nth}].name")
        names.append(clean_name(name)[:LONGEST_NAME] or f"Seat {nth + 1}")
        picks.append(convert({key: seat[key] for key in seat if key != "name"}, mode.types.pick, f"seats[{nth}]"))
    content = content_of(mode) if record.content is None else convert(record.content, mode.types.content, "content")
    return Recorded(
        mode(record.seed, content, convert(record.options, mode.types.options, "options"), picks), names, record.moves
    )
