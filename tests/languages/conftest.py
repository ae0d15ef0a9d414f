"""A pseudo-language: English with every letter changed, and a third longer. What is still readable has escaped."""

import re
import string

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from bot import language
from bot.chat.translator import command_texts
from bot.cli.languages.messages import template

CODE = "bg"
_LETTERS = str.maketrans(string.ascii_letters, "абцдефгниюклмпорясзтувшхчжАБЦДЕФГНИЮКЛМПОРЯСЗТУВШХЧЖ")
_KEPT = re.compile(r"(\{[^{}]*\}|<[^<>]*>|`[^`]*`|https?://\S+)")


def pseudo(english):
    parts = _KEPT.split(english)
    padding = "й" * (sum(map(len, parts[::2])) // 3)
    text = "".join(part if nth % 2 else part.translate(_LETTERS) for nth, part in enumerate(parts))
    return re.sub("[а-я](?!.*[а-я])", lambda last: last[0] + padding, text, count=1, flags=re.DOTALL)


def _catalogue():
    catalogue = Catalog(CODE, fuzzy=False)
    for one in filter(lambda one: one.id, template()):
        catalogue.add(one.id, tuple(map(pseudo, one.id)) if one.pluralizable else pseudo(one.id), context=one.context)
    return catalogue


@pytest.fixture(scope="session")
def pseudo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    (folder / CODE).mkdir()
    (folder / CODE / "name.txt").write_text("Български", encoding="utf-8")
    with (folder / CODE / "messages.po").open("wb") as file:
        write_po(file, _catalogue())
    return folder


@pytest.fixture
def pseudo_language(pseudo_folder, monkeypatch):
    """Make the pseudo-language the only one besides English. Ask for it before `world`."""
    monkeypatch.setattr(language, "FOLDER", pseudo_folder)
    language.languages.cache_clear()
    yield CODE
    language.languages.cache_clear()
    command_texts.cache_clear()
