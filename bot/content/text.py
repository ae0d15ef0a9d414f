"""Text as people really save and type it."""

import codecs
import re
import unicodedata
from pathlib import Path

from bot.errors import InputError

LONGEST_NAME = 32
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
}
_JOINERS = "\u200c\u200d"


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
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding) if encoding else _unmarked(data)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise InputError("This is not a text file. Save it as plain text in UTF-8.")
    return re.sub(r"\r+\n|[\r\x85\u2028\u2029]", "\n", text.replace("\ufeff", "").rstrip("\x1a"))


def _unmarked(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252")


def clean_name(typed: str) -> str:
    """Keep a name as typed, less what would break a line or turn the text after it around. May come out empty."""
    kept = (
        one for one in " ".join(typed.split()) if one in _JOINERS or unicodedata.category(one) not in ("Cc", "Cf", "Cs")
    )
    return unicodedata.normalize("NFC", "".join(kept)).strip(" " + _JOINERS)


def checked_name(typed: str, what: str = "A name") -> str:
    name = clean_name(typed)
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InputError(f"{what} needs 1 to {LONGEST_NAME} visible characters.")
    return name
