"""Whatever a file holds, the outcome is a result or an error of one short line."""

import copy
import json
import tomllib
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.content.battle.setup import read_setup, write_setup
from bot.content.munchkin.deck import read_deck
from bot.content.records import open_record, records_in
from bot.content.shipped import content_of, stock_options
from bot.errors import InputError
from bot.games.battle.classic import Classic as Battle
from bot.games.battle.roster import Roster
from bot.games.munchkin.classic import Classic as Munchkin
from bot.games.record import replay
from bot.render.story import narrator_of, transcript
from bot.settings import Settings, load_settings
from tests.sampling import sample

pytestmark = pytest.mark.sampling

SEEDED = settings(max_examples=sample(20, 100), derandomize=True, database=None, deadline=None)
FIXTURES = sorted((Path(__file__).parent.parent / "fixtures").glob("*.json"))
LAWS = content_of(Battle).combat
SETUP = write_setup(LAWS, stock_options(Battle))
NUMBERS = [-1, 0, 1, 2, 3, 20, 100, 999, 9999, 2**64, 1.5, float("nan")]
WORDS = ["", " ", "x", "attack", "equip", "Merchant", "{0}", "\ud800", "\x00", "é" * 300]
ODDITIES = [None, True, [], {}, [[]], *NUMBERS, *WORDS]


@contextmanager
def only_input_errors():
    try:
        yield
    except InputError as error:
        message = str(error)
    else:
        return
    assert "\n" not in message
    assert 0 < len(message.encode()) < 2000


def play(data):
    for value in records_in(data):
        game, names, moves = open_record(value)
        for line in transcript(narrator_of(game, names, whole=True), replay(game, moves)):
            assert line.encode()
        assert json.dumps(game.result(names), ensure_ascii=False).encode()


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@st.composite
def mutations(draw, original):
    value = copy.deepcopy(original)
    for _ in range(draw(st.integers(1, 3))):
        found = list(places(value))
        if not found:
            break
        holder, key = found[draw(st.integers(0, len(found) - 1))]
        how = draw(st.sampled_from(["alike", "odd", "remove", "rename"]))
        if how == "remove":
            del holder[key]
        elif how == "rename" and isinstance(key, str):
            # Everywhere at once, so that the content still agrees with itself.
            value = json.loads(json.dumps(value).replace(json.dumps(key), json.dumps(draw(st.sampled_from(WORDS)))))
        else:
            alike = [one[at] for one, at in found if type(one[at]) is type(holder[key])]
            holder[key] = copy.deepcopy(draw(st.sampled_from(alike if how == "alike" else ODDITIES)))
    return json.dumps(value).encode()


def spliced(clean):
    parts = st.tuples(st.integers(0, len(clean)), st.binary(max_size=4), st.integers(0, 8))
    return parts.map(lambda part: clean[: part[0]] + part[1] + clean[part[0] + part[2] :])


@SEEDED
@given(data=st.binary() | st.text('[]{}"\\,:=#.\n ax1').map(str.encode) | spliced(SETUP))
@example(data=b"[" * 5000)
@example(data=b"9" * 5000)
@example(data=b"party = [{name = 0x" + b"f" * 5000 + b"}]")
@example(data=b"party = [{name = 'a', class = 'Thief', hp = [0x" + b"f" * 5000 + b"]}]")
@example(data=b"party = [{name = 'a', class = 'Thief', hp" + b".a" * 2000 + b" = 1}]")
def test_any_bytes_give_a_result_or_an_input_error(data, tmp_path_factory):
    with only_input_errors():
        play(data)
    with only_input_errors():
        assert read_setup(data, LAWS) != Roster()
    with only_input_errors():
        assert read_deck(data, content_of(Munchkin))
    file = tmp_path_factory.getbasetemp() / "any.env"
    file.write_bytes(data)
    with only_input_errors():
        assert isinstance(load_settings({}, file), Settings)


@pytest.mark.parametrize("file", FIXTURES, ids=lambda file: file.stem)
@SEEDED
@given(data=st.data())
def test_any_mutated_record_is_told_or_refused(file, data):
    record = json.loads(file.read_text(encoding="utf-8"))["record"]
    with only_input_errors():
        play(data.draw(mutations(record)))


@SEEDED
@given(data=mutations(tomllib.loads(SETUP.decode())))
def test_any_mutated_set_up_is_refused_or_survives_being_saved(data):
    with only_input_errors():
        roster = read_setup(data, LAWS)
        assert read_setup(write_setup(LAWS, roster), LAWS) == roster
