import json
import tomllib
from pathlib import Path

import pytest

from bot.content.lines import read_lines, template
from bot.content.shipped import lines_of, unspoken
from bot.errors import InputError
from bot.render.voice import Voice
from cogs.jester.settings import topics

OFFERED = json.loads(Path(__file__).with_name("situations.json").read_text())


def read(text):
    return read_lines(text.encode() if isinstance(text, str) else text, topics())


def test_every_situation_and_placeholder_once_offered_is_still_taken_and_survives_the_template():
    for topic, situations in OFFERED.items():
        lines = {name: ['“Ha”, \\ "é" #1', *(f"{{{one}}}!" for one in used)] for name, used in situations.items()}
        assert read(json.dumps({topic: lines})) == read(template(topics(), {topic: lines})) == {topic: lines}


def test_the_template_leaves_out_what_is_never_said_and_an_upload_may_still_have_it():
    offered = tomllib.loads(template(topics(), {}))
    assert "on_points" not in offered["duel"]
    for topic in topics():
        assert sorted([*offered[topic], *unspoken(topic)]) == sorted(lines_of(topic))
    assert read('duel.on_points = "Time!"') == {"duel": {"on_points": ["Time!"]}}


def test_case_spacing_blanks_repeats_and_encoding_do_not_matter():
    typed = '[Duel]\r\n"Shield gone" = ["  Alas,\\n{ Name }! ", "", "Alas, {name}!"]\r\nStunned = "Zzz"\r\n'
    assert read(typed.encode("utf-16")) == {"duel": {"shield_gone": ["Alas, {name}!"], "stunned": ["Zzz"]}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no lines in it"),
        ("[dual]", "Did you mean duel"),
        ('duel = ["Hi"]', "must be a heading"),
        ("duel.stunned = [3]", "duel.stunned, line 1 must be text"),
        ('duel.stunned = ["Hi", "{nam}"]', "line 2.*Did you mean name"),
        ('munchkin.opening = ["{name}"]', "has no placeholders"),
        (f'duel.stunned = "{"x" * 131}"', "131 characters"),
        (f'duel.stunned = "{"{name}" * 4}"', "4 placeholders"),
        (f"duel.stunned = {[str(n) for n in range(501)]}", "at most 500"),
        ("Just a joke.", "neither JSON nor valid TOML"),
    ],
    ids=range(10),
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_own_lines_are_escaped_around_their_placeholders_and_then_his_own_follow():
    voice = Voice({"won": ["Stock."]}, "seed", {"won": ["discord.{top_name}_"]})
    assert [voice.say(["won"], {"top_name": "gg"}) for _ in range(2)] == [r"discord\.gg\_", "Stock."]
