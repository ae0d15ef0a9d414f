import json
import tracemalloc
from collections import deque
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli.replay import replay
from bot.content.records import open_record
from bot.errors import InputError
from bot.games import record

FIXTURES = Path(__file__).parent.parent / "fixtures"


def fixture(game):
    return json.loads((FIXTURES / f"{game}-classic.json").read_text(encoding="utf-8"))["record"]


def run(tmp_path, value, *flags):
    (tmp_path / "record.json").write_text(json.dumps(value))
    return CliRunner().invoke(replay, [str(tmp_path / "record.json"), *flags])


def shouted(value, key=""):
    if key in ("seed", "name", "content"):
        return value
    if isinstance(value, dict):
        return {f" {name.upper()} ": shouted(one, name) for name, one in value.items()}
    if isinstance(value, list):
        return [shouted(one) for one in value]
    return f" {value.upper()} " if isinstance(value, str) else value


FIGHTER = {"name": "Ann", "weapon": "Two-handed sword", "strength": 5, "reach": 5, "speed": 5, "bracket": "long"}
DECK = ["Treasure", "Merchant", {"gang": ["Goblin", "Vampire"]}, "Goblin", "Fairy"]


@pytest.mark.parametrize(
    "clean",
    [
        *map(fixture, ["munchkin", "battle", "duel"]),
        fixture("tournament") | {"seats": [FIGHTER]},
        fixture("munchkin") | {"options": {"deck": DECK}, "moves": [[0, "draw"]]},
    ],
)
def test_case_and_stray_spaces_do_not_change_a_replay(clean, tmp_path):
    loose = run(tmp_path, shouted(clean))
    assert (loose.exit_code, loose.output) == (0, run(tmp_path, clean).output)


def test_the_seed_and_players_names_keep_their_spelling():
    game, names, _ = open_record(fixture("tournament") | {"seed": " Ab ", "seats": [FIGHTER | {"name": "dAGGER"}]})
    assert (game.seed, names) == (" Ab ", ["dAGGER"])


def test_an_array_gives_a_result_for_each_record(tmp_path):
    assert run(tmp_path, [fixture("duel")] * 2, "--json").output == run(tmp_path, fixture("duel"), "--json").output * 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"movse": []}, "Did you mean moves"),
        ({"options": {"shufle": True}}, "options: .*Did you mean shuffle"),
        ({"seats": [{"nmae": "Ann"}]}, r"seats\[0\]: .*Did you mean name"),
        ({"options": {"deck": ["Goblin", "Gobiln"]}}, r"deck\[1\]: .*Did you mean Goblin"),
        ({"Seed": "other"}, "seed is given twice"),
    ],
)
def test_a_slip_is_placed_and_explained(change, message):
    with pytest.raises(InputError, match=message):
        open_record(fixture("munchkin") | change)


def test_a_spell_cannot_take_the_name_of_a_move():
    with pytest.raises(InputError, match="cannot be called"):
        open_record(json.loads(json.dumps(fixture("battle")).replace('"fire"', '"equip"')))


def test_a_record_with_an_illegal_move_prints_nothing(tmp_path):
    result = run(tmp_path, fixture("battle") | {"moves": [[0, "equip:2"], [0, "attack:-1"]]})
    assert result.output == ""
    assert "Move 2" in str(result.exception)


def test_a_replay_does_not_keep_its_events(tmp_path):
    large = fixture("tournament") | {"options": {"per_bracket": 128}}

    def peak(work):
        tracemalloc.start()
        try:
            work()
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    kept = peak(lambda: deque(record.replay(open_record(large).game, [])))
    assert peak(lambda: run(tmp_path, large, "--json")) < kept * 0.6
