"""Every language has every message, and the lines that the Jester needs."""

import pytest
from babel.messages.pofile import read_po

from bot.chat import translator
from bot.cli.languages import situations
from bot.cli.languages.messages import template
from bot.content.lines import PLACEHOLDER, placeholders
from bot.content.shipped import lines_in, lines_of
from bot.language import FOLDER, catalogue, languages

pytestmark = pytest.mark.parametrize("code", languages()[1:])


@pytest.fixture(scope="module")
def messages():
    return {(one.context, one.id[0] if one.pluralizable else one.id): one for one in template() if one.id}


def names(text):
    return set(PLACEHOLDER.findall(text))


def test_the_catalogue_has_every_message(code, messages):
    assert [key for key in messages if key not in catalogue(code).forms] == []


def test_translations_have_the_placeholders_of_the_english(code, messages):
    wrong = []
    for key, forms in catalogue(code).forms.items():
        if message := messages.get(key):
            english = "".join(message.id)
            spare = {"count"} if message.pluralizable else set()  # A form may spell its number out.
            for form in forms:
                stray = PLACEHOLDER.sub("", form).count("{") != 0 and PLACEHOLDER.sub("", english).count("{") == 0
                if stray or names(form) | spare != names(english) | spare:
                    wrong.append(form)
    assert wrong == []


def test_discord_is_given_each_command_text_whole(code):
    with (FOLDER / code / "messages.po").open("rb") as file:
        texts = {one.id: one.string for one in read_po(file) if one.context == translator.CONTEXT and not one.fuzzy}
    assert translator.command_texts(code) == texts
    assert [text for text in texts.values() if len(text) > translator.LONGEST] == []


def test_the_jester_has_lines_for_each_required_situation(code):
    assert [
        f"{topic}.{situation}"
        for topic in situations.topics()
        for situation in situations.required(topic)
        if len(set(lines_in(code, topic).get(situation, ()))) < situations.LEAST_LINES
    ] == []


def test_the_jester_uses_only_known_situations_and_placeholders(code):
    assert {path.stem for path in (FOLDER / code / "jester").glob("*.toml")} <= set(situations.topics())
    for topic in situations.topics():
        for situation, lines in lines_in(code, topic).items():
            assert situation in lines_of(topic), topic
            assert [line for line in lines if not names(line) <= set(placeholders(topic, situation))] == []
