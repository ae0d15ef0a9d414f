"""The language that is being spoken, and its catalogue of messages.

A message is written in English where it is used, as a whole sentence with named placeholders. The language is a
context variable, which a task inherits from whatever started it.
"""

import gettext
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import NamedTuple

from bot.paths import DATA

ENGLISH = "en"
FOLDER = DATA / "languages"
_current = ContextVar("language", default=ENGLISH)


class Catalogue(NamedTuple):
    """One language's forms of each message, by context and English text, and the index of the form for a count."""

    forms: Mapping[tuple[str | None, str], tuple[str, ...]]
    plural: Callable[[int], int]


@cache
def languages() -> tuple[str, ...]:
    """List English and each language that has a folder, by the code that Discord gives its locale."""
    return (ENGLISH, *sorted(path.parent.name for path in FOLDER.glob("*/messages.po")))


@cache
def own_name(code: str) -> str:
    """Return what a language calls itself, so that a reader can find theirs whichever is being spoken."""
    # Babel knows this, but its locale data would add 9 MiB to every process at the start.
    return "English" if code == ENGLISH else (FOLDER / code / "name.txt").read_text(encoding="utf-8").strip()


def nearest(locale: str) -> str | None:
    """Return the language for one of Discord's locales: its own, or else another of its family, if there is one."""
    if locale in languages():
        return locale
    family = locale.partition("-")[0]
    return next((code for code in languages() if code.partition("-")[0] == family), None)


def read_catalogue(code: str) -> Catalogue:
    from babel.messages.pofile import read_po

    with (FOLDER / code / "messages.po").open("rb") as file:
        messages = read_po(file)
    forms = {}
    for message in messages:
        english = message.id if isinstance(message.id, str) else message.id[0]
        strings = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
        if english and strings and all(strings) and not message.fuzzy:
            forms[message.context, english] = strings
    return Catalogue(forms, gettext.c2py(messages.plural_expr))


@cache
def catalogue(code: str) -> Catalogue:
    return Catalogue({}, lambda count: int(count != 1)) if code == ENGLISH else read_catalogue(code)


def language() -> str:
    """Return the code of the language that is being spoken. Whatever caches words has this in its key."""
    return _current.get()


def babel_locale() -> str:
    """Return the language that is being spoken as Babel writes it, such as pt_BR."""
    return language().replace("-", "_")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Speak a language within a block, and in the tasks that it starts."""
    token = _current.set(code)
    try:
        yield
    finally:
        _current.reset(token)


def _find(context: str | None, english: str) -> str | None:
    forms = catalogue(_current.get()).forms.get((context, english))
    return forms[0] if forms else None


def tr(message: str, /, **values: object) -> str:
    """Translate a message, and fill its placeholders."""
    text = _find(None, message) or message
    return text.format_map(values) if values else text


def trc(context: str, message: str, /, **values: object) -> str:
    """Translate a message whose English is ambiguous, such as "Draw", in the sense that the context names."""
    text = _find(context, message) or message
    return text.format_map(values) if values else text


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate a message that depends on a number, which is its `{count}`."""
    known = catalogue(_current.get())
    forms = known.forms.get((None, singular))
    text = forms[min(known.plural(abs(count)), len(forms) - 1)] if forms else singular if count == 1 else plural
    return text.format_map({"count": number(count), **values})


def later(message: str) -> str:
    """Put a constant's text in the catalogues. It stays English until it is given to `tr`."""
    return message


def translated(text: str) -> str:
    """Translate a name or a sentence from `data/`. What the catalogue lacks stays as it is."""
    return _find("data", text) or text


def with_article(name: str) -> str:
    """Return a name from `data/` as the subject of a sentence, such as "the Goblin"."""
    return _find("with article", name) or tr("the {name}", name=translated(name))


def number(value: int) -> str:
    """Write a whole number with the language's separator of thousands."""
    if abs(value) < 1000 or language() == ENGLISH:
        return f"{value:,}"
    from babel.numbers import format_decimal

    return format_decimal(value, locale=babel_locale())
