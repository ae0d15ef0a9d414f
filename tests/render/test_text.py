import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.content.text import clean_name
from bot.render.text import escape, plain, shorten, width_of
from bot.render.voice import Voice


@pytest.mark.parametrize("mark", "*(_-")
def test_a_cut_name_does_not_end_in_a_stray_mark(mark):
    assert shorten(f"Ann {mark}Wonderful", width_of(f"Ann {mark}…")) == "Ann…"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.sampled_from("\\*_~`|<>[]()#@&/:.-+1a א") | st.characters(), max_size=32))
def test_a_name_comes_out_of_markdown_as_it_went_in(typed):
    name = clean_name(typed)
    assert plain(f"**{escape(name)}** and *{escape(name)}*") == f"{name} and {name}"


@pytest.mark.parametrize(
    ("name", "escaped"),
    [
        ("<@1>", r"\<\@1\>"),
        ("[a](https://b.c)", r"\[a\](https\:\/\/b\.c)"),
        ("- 1. x", r"\- 1. x"),
        ("1. x", r"1\. x"),
        ("אב", "\u2068אב\u2069"),
        ("O'Hare, Jr.", "O'Hare, Jr."),
    ],
)
def test_escaping(name, escaped):
    assert escape(name) == escaped


def test_the_jester_uses_every_line_and_then_the_fallbacks_before_he_repeats():
    voice = Voice({"rare": ["a {x}", "b"], "any": ["c"]}, "seed")
    said = [voice.say(["rare", "any"], {"x": "{y}"}) for _ in range(4)]
    assert (sorted(said[:2]), said[2:]) == (["a {y}", "b"], ["c", "c"])
