"""A host's own Munchkin deck: its cards and gangs, in order."""

from bot.content.munchkin.rows import END, GANG, Row, at_line, read_rows
from bot.content.text import decode
from bot.errors import InputError
from bot.games.munchkin.cards import LARGEST_GANG, MOST_CARDS, Card, Content, Gang, check_size
from bot.language import number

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
                raise InputError("A deck holds at most {most} cards.", most=number(MOST_CARDS))
    if opened:
        raise InputError(
            "Line {line}: This gang is never closed. Put an {end} line after its monsters.", line=opened.line, end=END
        )
    check_size(len(deck))
    return tuple(deck)


def _single(word: str) -> Card:
    if word == END:
        raise InputError("{end} has no {gang} line before it.", end=END, gang=GANG)
    return word


def _closed(gang: list[str], end: Row) -> Card:
    if end.copies != 1:
        raise InputError("To repeat a gang, put the count on its {gang} line.", gang=GANG)
    if not gang:
        raise InputError("This gang is empty. Give it at least one monster.")
    return Gang(tuple(gang))


def _enlist(gang: list[str], row: Row, content: Content) -> None:
    word = row.word
    if word == GANG:
        raise InputError("A gang cannot hold another gang. Close the first with {end}.", end=END)
    if word not in content.monsters:
        raise InputError(
            "{card} is not a monster, so it cannot be in a gang. Is an {end} line missing?", card=word, end=END
        )
    if len(gang) + row.copies > LARGEST_GANG:
        raise InputError("A gang holds at most {most} monsters.", most=LARGEST_GANG)
    gang += [word] * row.copies
