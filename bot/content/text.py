"""Text as people really save and type it."""

import re
import unicodedata
from itertools import islice
from pathlib import Path

from bot.errors import InputError, in_english
from bot.language import later, number, tr

LONGEST_NAME = 32
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Almost any bytes can pass for UTF-16 with no byte-order mark, but a real one has zeros.
_WITH_ZEROS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NOT_TEXT = {
    b"PK\x03\x04": later("This is a Word, Excel or zip file. Save it as plain text."),
    b"%PDF": later("This is a PDF. Save it as plain text."),
    b"{\\rtf": later("This is rich text. Save it as plain text."),
    b"\x89PNG": later("This is a picture. Save it as plain text."),
}
# The look-behind tries a run of carriage returns once, which keeps the search linear.
_LINE_END = re.compile(r"(?<!\r)\r+\n|[\r\x85\u2028\u2029]")
# Only a known language is dropped with the fence: any other word there may be a deck's first card.
_FENCE = re.compile(
    r"(?P<above>\s*)(?P<marks>`{3,9}|~{3,9})"
    r"(?: ?(?:te?xt|plain(?:text)?|[ct]sv|toml|jsonl?|(?:dot)?env|ini|(?:ba)?sh) *$)?",
    re.IGNORECASE | re.MULTILINE,
)
_JOINERS = "\u200c\u200d"
# Hangul fillers, the empty Braille cell and the null notehead: Unicode calls them letters or symbols, but none has ink.
_BLANK_LETTERS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]")
# Normalising a run of accents takes time that grows with the square of its length.
_LONGEST_NORMALISED = 600


def check_size(size: int, most: int, what: str) -> None:
    if size > most:
        limit = number(most // 1024)
        raise InputError(
            in_english(f"A {what} may be at most {limit} KiB, and this one is larger.")
            or tr("This file is too large. It may be at most {limit} KiB.", limit=limit)
        )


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
    """Read a file in any common encoding, with every kind of line end made a newline, and no code fence around it."""
    for start, refusal in _NOT_TEXT.items():
        if data.startswith(start):
            raise InputError(refusal)
    text, _ = _read(data)
    if text is None or "\0" in text:
        raise InputError("This is not a text file. Save it as plain text in UTF-8.")
    return _unfenced(_LINE_END.sub("\n", text.replace("\ufeff", "").rstrip("\x1a")))


def _unfenced(text: str) -> str:
    """Remove the code fence that text copied from a chat has around it, and keep its lines' numbers."""
    if (fence := _FENCE.match(text)) and (inside := text[fence.end() :].rstrip()).endswith(fence["marks"]):
        return fence["above"] + inside.removesuffix(fence["marks"])
    return text


def encoding_note(data: bytes) -> str:
    """Return a warning for whoever brought a file whose encoding had to be guessed, or else nothing."""
    if data.isascii() or _read(data)[1] != "cp1252":
        return ""
    return tr("This file's encoding was guessed to be Windows-1252, so if any letters look wrong, save it as UTF-8.")


def _read(data: bytes) -> tuple[str | None, str | None]:
    """Return a file's text and its encoding, if it has them."""
    from charset_normalizer import from_bytes

    # The library's own choice is the reading most like prose, which garbles short lists of names, even in UTF-8.
    # The shortest is taken instead, since a wrong reading spells each letter at more length.
    encodings = _WITH_ZEROS if 0 in data else _ENCODINGS
    readings = from_bytes(data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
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
        raise InputError(
            in_english(f"{what} needs 1 to {LONGEST_NAME} visible characters.")
            or tr("A name needs 1 to {most} visible characters.", most=LONGEST_NAME)
        )
    return name
