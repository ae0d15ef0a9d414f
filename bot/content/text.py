"""Text as people really save and type it."""

import re
import unicodedata
from contextlib import suppress
from itertools import islice
from pathlib import Path

from bot.errors import InputError

LONGEST_NAME = 32
# Almost any bytes can pass for UTF-16, but a real one has zeros or a byte-order mark, and other text has no zeros.
_WITH_ZEROS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_WITHOUT_ZEROS = ["utf_8", "utf_16", "cp1252"]
_NOT_TEXT = {
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
}
# The look-behind tries a run of carriage returns once, which keeps the search linear.
_LINE_END = re.compile(r"(?<!\r)\r+\n|[\r\x85\u2028\u2029]")
_JOINERS = "\u200c\u200d"
# Hangul fillers, the empty Braille cell and the null notehead: Unicode calls them letters or symbols, but none has ink.
_BLANK_LETTERS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]")
# Normalising a run of accents takes time that grows with the square of its length.
_LONGEST_NORMALISED = 600


def check_size(size: int, most: int, what: str) -> None:
    if size > most:
        raise InputError(f"A {what} may be at most {most // 1024:,} KiB, and this one is larger.")


def read_file(path: Path, most: int, what: str) -> bytes:
    data = bytearray()
    try:
        with path.open("rb") as file:
            # In pieces, since one read would set aside the whole limit for even a small file.
            while len(data) <= most and (piece := file.read(2**16)):
                data += piece
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    check_size(len(data), most, what)
    return bytes(data)


def decode(data: bytes) -> str:
    """Read a file in any common encoding, with every kind of line end made a newline."""
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise InputError(f"This is {kind}. Save it as plain text.")
    text, _ = _read(data)
    if text is None or "\0" in text:
        raise InputError("This is not a text file. Save it as plain text in UTF-8.")
    return _LINE_END.sub("\n", text.replace("\ufeff", "").rstrip("\x1a"))


def encoding_note(data: bytes) -> str:
    """Give a warning for whoever brought a file whose encoding had to be guessed, or else nothing."""
    if _read(data)[1] != "cp1252":
        return ""
    return "This file's encoding was guessed to be Windows-1252, so if any letters look wrong, save it as UTF-8."


def _read(data: bytes) -> tuple[str | None, str | None]:
    """Give a file's text and its encoding, if it has them."""
    if 0 not in data:
        with suppress(UnicodeDecodeError):  # Nearly every file, for which the detector need not be loaded.
            return data.decode(), "utf_8"
    from charset_normalizer import from_bytes

    # The library judges by how much a reading looks like prose, which a short list of names or settings does not.
    # So it is asked for every valid reading, and the shortest is taken: a wrong one spells each letter at more length.
    readings = from_bytes(data, cp_isolation=_WITH_ZEROS if 0 in data else _WITHOUT_ZEROS, threshold=100)
    best = min(readings, key=lambda reading: len(str(reading).encode()), default=None)
    return (None, None) if best is None else (str(best), best.encoding)


def clean_name(typed: str) -> str:
    """Keep a name as typed, less what would break a line or turn the text after it around.

    One with nothing to see comes out empty. One far past every limit is cut, and is still past them.
    """
    spaced = " ".join(_BLANK_LETTERS.sub(" ", typed).split())
    if spaced.isascii() and spaced.isprintable():  # Every click brings a username, and those are plain.
        return spaced[:_LONGEST_NORMALISED].rstrip()
    kept = (one for one in spaced if one in _JOINERS or unicodedata.category(one) not in ("Cc", "Cf", "Cs"))
    name = unicodedata.normalize("NFC", "".join(islice(kept, _LONGEST_NORMALISED))).strip(" " + _JOINERS)
    only_marks = all(one in _JOINERS or unicodedata.category(one) in ("Mn", "Me", "Zs") for one in name)
    return "" if only_marks else name


def checked_name(typed: str, what: str = "A name") -> str:
    name = clean_name(typed)
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InputError(f"{what} needs 1 to {LONGEST_NAME} visible characters.")
    return name
