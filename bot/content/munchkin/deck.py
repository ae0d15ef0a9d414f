"""A host's own Munchkin deck: its cards and gangs, in order."""

from bot.content.munchkin.rows import END, GANG, Row, at_line, read_rows
from bot.content.text import decode
from bot.errors import InputError
from bot.games.munchkin.cards import LARGEST_GANG, MOST_CARDS, Card, Content, Gang, check_size

MOST_BYTES = 4 * 2**20


def read_deck(data: bytes, content: Content) -> tuple[Card, ...]:
    deck: list[Card] = []
    gang: list[str] = []
    opened: Row | None = None
    for row in read_rows(decode(data), [*content.card_names(), GANG, END]):
        with at_line(row.line):
            if opened is None and row.word == GANG:
                gang, opened = [], row
            elif opened is None:
                deck += [_single(row.word)] * row.copies
            elif row.word == END:
                deck += [_closed(gang, row)] * opened.copies
                opened = None
            else:
                _enlist(gang, row, content)
            if len(deck) > MOST_CARDS:
                raise InputError(f"A deck holds at most {MOST_CARDS:,} cards.")
    if opened:
        raise InputError(f"Line {opened.line}: This gang is never closed. Put an {END} line after its monsters.")
    check_size(len(deck))
    return tuple(deck)


def _single(word: str) -> Card:
    if word == END:
        raise InputError(f"{END} has no {GANG} line before it.")
    return word


def _closed(gang: list[str], end: Row) -> Card:
    if end.copies != 1:
        raise InputError(f"To repeat a gang, put the count on its {GANG} line.")
    if not gang:
        raise InputError("This gang is empty. Give it at least one monster.")
    return Gang(tuple(gang))


def _enlist(gang: list[str], row: Row, content: Content) -> None:
    word = row.word
    if word == GANG:
        raise InputError(f"A gang cannot hold another gang. Close the first with {END}.")
    if word not in content.monsters:
        raise InputError(f"{word} is not a monster, so it cannot be in a gang. Is an {END} line missing?")
    if len(gang) + row.copies > LARGEST_GANG:
        raise InputError(f"A gang holds at most {LARGEST_GANG} monsters.")
    gang += [word] * row.copies
