"""The rows of a deck file, typed as a list or saved from a spreadsheet: each a word and its number of copies."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from bot import language
from bot.content.text import clean_name
from bot.errors import InputError, one_of, quoted

GANG, END = "Gang", "EndGang"
LONGEST_ROW, MOST_COLUMNS, MOST_TITLES = 500, 20, 10
MOST_ROWS, MOST_UNLIKE_ROWS = 250_000, 12_000
_CARD_HEADINGS = {"card", "cards", "cardname", "name"}
_COUNT_HEADINGS = {"copies", "count", "quantity", "qty", "amount", "howmany", "numberofcopies"}
_ORDER_HEADINGS = {"", "id", "index", "order", "position", "row"}
# No card has any of these in its name, so every spreadsheet's separator can be read as a comma.
_COMMAS = str.maketrans(";\t|", ",,,")
# A spreadsheet may head its column of row numbers with #, or leave an error such as #N/A in a cell.
_COMMENT = re.compile(r'\A"?#(?!,+\w)| #|# |//')
_BULLET = re.compile(r"\A(?:[-*•–]|\d+[.)](?!\d)) ?")
_COUNT = re.compile(r"[x×*]? ?(\d{1,6})(?:\.0{1,2})? ?[x×]?", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<card>\D+?)(?: - |[ :=(x×*]*)(?P<count>\d{1,6})[x×]?\)?", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,6}) ?[x×*]? ?(?P<card>\D+)", re.IGNORECASE)
# Under a header: units, or the rule of a markdown table.
_UNITS = re.compile(r'(?i)(?:[ ,":–—-]|\([^()\d]*\)|\[[^][\d]*\]|\b(?:pcs|pieces|units?|cards|text|number|n/a)\b)+')
_TITLE = re.compile(r"\b(deck|munchkin)\b|\Asep=", re.IGNORECASE)


class Row(NamedTuple):
    """A line that names a card, or the start or end of a gang."""

    line: int
    word: str
    copies: int


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Name the line in any error."""
    try:
        yield
    except InputError as error:
        raise InputError("Line {line}: {problem}", line=number, problem=error) from None


def read_rows(text: str, words: Sequence[str]) -> Iterator[Row]:
    """Yield the rows below any titles and header."""
    lines = _one_card_a_line(_filled(text), words)
    headings, start = _top(lines, words)
    if not headings:
        _refuse_numbering(lines[start:])
    elif start < len(lines) and _UNITS.fullmatch(lines[start][1][:LONGEST_ROW]):
        start += not any(_like_a_card(cell, words, 0.6) for cell in lines[start][1].split(","))
    # A deck repeats a few lines thousands of times.
    meant: dict[str, tuple[str, int] | None] = {}
    for number, line in lines[start:]:
        if line not in meant:
            with at_line(number):
                if len(meant) == MOST_UNLIKE_ROWS:
                    raise InputError(
                        "A deck file holds at most {most} different lines.", most=language.number(MOST_UNLIKE_ROWS)
                    )
                meant[line] = _entry(_cells(line), headings, words)
        if entry := meant[line]:
            yield Row(number, *entry)


def _filled(text: str) -> list[tuple[int, str]]:
    """Return the lines with their numbers, less comments and empty cells at their ends."""
    lines = []
    for number, whole in enumerate(text.split("\n"), 1):
        if whole and (line := _COMMENT.split(whole.translate(_COMMAS), 1)[0].rstrip(", ")).strip(' ,"'):
            lines.append((number, line))
            if len(lines) > MOST_ROWS:
                raise InputError("A deck file holds at most {most} filled lines.", most=language.number(MOST_ROWS))
    return lines


def _one_card_a_line(lines: list[tuple[int, str]], words: Sequence[str]) -> list[tuple[int, str]]:
    """Split a deck that is all on one row, below any titles."""
    if not 0 < len(lines) <= MOST_TITLES + 1:
        return lines
    *above, (number, row) = lines
    cells = [cell for cell in row.split(",", MOST_ROWS) if cell.strip(' "')]
    if sum(_like_a_card(cell.strip(' "'), words, 0.6) for cell in cells[:3]) < 2:
        return lines
    headings, start = _top(above, words)
    if start < len(above) or len(headings) > 1:
        return lines
    if any(_COUNT.fullmatch(cell.strip(' "')) for cell in cells):
        raise InputError(
            "Line {line}: In a deck on one row, keep each count with its card, as in Goblin x3.", line=number
        )
    return above + [(number, cell) for cell in cells]


def _cells(line: str) -> list[str]:
    if len(line) > LONGEST_ROW:
        raise InputError("A line holds one card, in at most {most} characters.", most=LONGEST_ROW)
    cells = next(csv.reader([line], skipinitialspace=True))
    if any(cells[MOST_COLUMNS:]):
        raise InputError("A line holds one card, in at most {most} columns.", most=MOST_COLUMNS)
    return [clean_name(cell).replace("**", "").strip(" ,\"'“”`") for cell in cells[:MOST_COLUMNS]]


def _headings(cells: list[str]) -> list[str]:
    return ["".join(filter(str.isalnum, cell.casefold())) for cell in cells]


def _top(lines: list[tuple[int, str]], words: Sequence[str]) -> tuple[list[str], int]:
    """Find the header, if there is one, and the first row of cards.

    A title either says that it is one, by a word such as "deck", or stands above a header and is like no card.
    Anything else is left to be read as a card, so a misspelt one is reported.
    """
    start = 0
    unnamed = None
    for nth, (number, line) in enumerate(lines[: MOST_TITLES + 1]):
        with at_line(number):
            cells = _cells(line)
        if _CARD_HEADINGS.intersection(_headings(cells)):
            return _headings(cells), nth + 1
        if _COUNT_HEADINGS.intersection(_headings(cells)) and not _TITLE.search(line):
            unnamed = number
        if not any(cells) or (_TITLE.search(line) and not any(_like_a_card(cell, words, 0.85) for cell in cells)):
            start += start == nth
        elif any(_like_a_card(cell, words, 0.6) for cell in cells):
            break
    if unnamed:
        raise InputError("Line {line}: This header has no column of cards. Head that column Card.", line=unnamed)
    return [], start


def _like_a_card(cell: str, words: Sequence[str], likeness: float) -> bool:
    return bool(get_close_matches(_counted(cell)[0].casefold(), [word.casefold() for word in words], 1, likeness))


def _refuse_numbering(lines: list[tuple[int, str]]) -> None:
    numbered = (re.match(rf'"?{nth}[ ,"]+[^\W\dxX]', line) for nth, (_, line) in enumerate(lines[:20], 1))
    if len(lines) > 2 and all(numbered):
        raise InputError("The numbers 1, 2, 3 could be copies or line numbers. Write Goblin x3, or remove them.")


def _entry(cells: list[str], headings: list[str], words: Sequence[str]) -> tuple[str, int] | None:
    """Read a row. An empty one, a repeated header and a spreadsheet's total give nothing."""
    if headings and _headings(cells) == headings:
        return None
    filled = [cell for cell in (_under(headings, cells) if headings else cells) if cell]
    if not filled or filled[0].casefold().rstrip(":") == "total":
        return None
    if all(_COUNT.fullmatch(cell) for cell in filled):
        raise InputError("This row has a number but no card. Write one card a line, such as Goblin x3.")
    if len(filled) == 2 and _COUNT.fullmatch(filled[0]):
        filled.reverse()
    typed, count = _counted(filled[0])
    plurals = {re.sub("y$", "ie", word.casefold()) + "s": word for word in words}
    try:
        word = plurals.get(typed.casefold()) or one_of(words, typed, "a card")
    except InputError as error:
        raise InputError("{problem} If it is a title or a note, start its line with #.", problem=error) from None
    counts = [count, *filled[1:]] if count else filled[1:]
    if not counts and word not in (GANG, END) and _COUNT_HEADINGS.intersection(headings):
        raise InputError("{card} has no number of copies. Write 1 for one, or 0 for none.", card=word)
    if len(counts) > 1:
        raise InputError("Give one card and one count a line, or name the columns in a header: Card, Copies.")
    found = _COUNT.fullmatch(counts[0] if counts else "1")
    if not found:
        raise InputError(
            "{typed} is not a number of copies. Write one card a line, such as {card} x3.",
            typed=quoted(counts[0]),
            card=word,
        )
    return word, int(found[1])


def _under(headings: list[str], cells: list[str]) -> list[str]:
    """Keep the card and the count, and drop columns of notes. Any cell that might be a count is kept."""
    card = next(nth for nth, heading in enumerate(headings) if heading in _CARD_HEADINGS)
    counted = _COUNT_HEADINGS.intersection(headings)
    kept = cells[card : card + 1]
    for nth, (heading, cell) in enumerate(zip(headings, cells, strict=False)):
        if heading in _COUNT_HEADINGS:
            kept.append(cell)
        elif nth != card and not counted and heading not in _ORDER_HEADINGS and _COUNT.fullmatch(cell):
            raise InputError(
                "Is {typed} a number of copies? Head its column Copies if so, or else Position.", typed=quoted(cell)
            )
    return kept + cells[len(headings) :]


def _counted(cell: str) -> tuple[str, str]:
    """Split "Goblin x3" or "3 Goblins" into the card and the count, which may be empty."""
    cell = _BULLET.sub("", cell[:60])
    found = _COUNT_LAST.fullmatch(cell) or _COUNT_FIRST.fullmatch(cell)
    return (found["card"].strip(), found["count"]) if found else (cell, "")
