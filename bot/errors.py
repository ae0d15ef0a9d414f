"""The errors whose text is meant for people."""

from collections.abc import Iterable
from difflib import get_close_matches

from bot.language import ENGLISH, language, tr


class JesterError(Exception):
    """Something that can be explained in one line of plain text.

    It carries its English message and the values of its placeholders, and is worded in the language of whoever is told.
    """

    exit_status = 2

    def __init__(self, message: str = "", /, **values: object) -> None:
        super().__init__(message)
        self.values = values

    def __str__(self) -> str:
        return tr(self.args[0], **self.values)


class UnreachableError(JesterError):
    """Something outside is down, so a supervisor should try again later."""

    exit_status = 1


class InputError(JesterError):
    """A file, setting or typed value is wrong."""


class RefusedError(JesterError):
    """A well-formed request cannot be granted now; the text says what to do instead."""


class StoreError(JesterError):
    """The database could not be read or written; `uncertain` if a write may have been stored even so."""

    def __init__(self, message: str = "", /, *, uncertain: bool = False) -> None:
        super().__init__(message)
        self.uncertain = uncertain


def quoted(text: object, most: int = 40) -> str:
    """Quote a user's value so that it stays short and on one line."""
    shown = "".join(one if one.isprintable() else "?" for one in str(text)[: most + 1])
    return f"“{shown[:most]}…”" if len(shown) > most else f"“{shown}”"


def in_english(sentence: str) -> str:
    """Return a sentence built around a caller's English noun, or "" where a general one must be translated instead."""
    return sentence if language() == ENGLISH else ""


def _folded(text: str) -> str:
    return "".join(one for one in text.casefold() if not one.isspace() and one not in "-_")


def one_of(names: Iterable[str], typed: str, what: str) -> str:
    """Give the name that was meant, whatever its case and spacing, or fail with the nearest one.

    `what`, such as "a class", is shown only in English.
    """
    known = {_folded(name): name for name in names}
    key = _folded(typed[:200])
    if key in known:
        return known[key]
    near = get_close_matches(key, known, 1)
    shown = quoted(typed.strip())
    problem = in_english(f"{shown} is not {what}.") or tr("{typed} is not one of the choices.", typed=shown)
    advice = (
        tr("Did you mean {name}?", name=known[near[0]])
        if near
        else tr("Choose from {names}.", names=", ".join(known.values()))
    )
    raise InputError(f"{problem} {advice}")
