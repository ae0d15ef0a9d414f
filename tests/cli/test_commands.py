import json
from pathlib import Path

import pytest

RECORD = {
    "format": 1,
    "game": "munchkin",
    "seed": "x",
    "options": {"deck": ["Treasure"] * 5},
    "seats": [{"name": "*One*", "class": "Rogue"}, {"name": "Two", "class": "Wizard"}],
    "moves": [[0, "draw"]],
}


def test_a_seed_gives_the_same_game_every_time(jester):
    first = jester("simulate", "munchkin", "--seed", 7)
    assert "Final leaderboard" in first.out
    assert first == jester("simulate", "munchkin", "--seed", 7) != jester("simulate", "munchkin", "--seed", 8)


def test_a_summary_counts_each_game_once(jester):
    got = json.loads(jester("simulate", "munchkin", "--players", "rogue, wizard", "--games", 30, "--json").out)
    assert set(got["wins"]) <= {"Rogue", "Wizard"}
    assert sum(got["wins"].values()) == sum(got["seat_wins"]) == 30 - got["draws"]


def test_replay_reads_one_spread_out_record_or_one_a_line(jester):
    Path("one.json").write_text(json.dumps(RECORD, indent=2))
    Path("two.jsonl").write_text(f"{json.dumps(RECORD)}\n" * 2)
    assert "*One* finds Treasure → +20 coins" in jester("replay", "one.json").out
    assert [json.loads(line)["finished"] for line in jester("replay", "two.jsonl", "--json").out.splitlines()] == [
        False
    ] * 2


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"moves": [[0, "draw"], [0, "draw"]]}, "Move 2"),
        ({"format": 2}, "format 1 only"),
        ({"version": 9}, "up to version 1"),
        ({"options": {"ties": "nobody"}}, "options.ties"),
        ({"options": {"deck": ["Goblim"] * 5}}, "Did you mean Goblin"),
    ],
)
def test_a_bad_record_is_explained(jester, change, said):
    Path("r.json").write_text(json.dumps(RECORD | change))
    ran = jester("replay", "r.json")
    assert ran.status == 2
    assert said in ran.error


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("simulate munchkn", "Did you mean munchkin"),
        ("simulate munchkin --players Rogue", "2 to 6 players"),
        ("simulate munchkin --games 0", "--games"),
        ("simulate munchkin --policy 5=random", "seat from 0 to 2"),
        ("simulate munchkin --deck none.txt", "Cannot read none.txt"),
        ("run", "DISCORD_TOKEN"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(jester, args, said):
    ran = jester(*args.split())
    assert (ran.status, ran.error.count("\n")) == (2, 1)
    assert said in ran.error


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_guessed_encoding_is_noted_on_standard_error(jester, tmp_path, encoding):
    (tmp_path / "deck.txt").write_text("Goblin\xa0\nTreasure\nDragon\nFairy\nMerchant\n", encoding=encoding)
    ran = jester("simulate", "munchkin", "--deck", "deck.txt", "--seed", 1)
    assert ran.status == 0
    assert ("save it as UTF-8" in ran.error) == (encoding == "cp1252")
