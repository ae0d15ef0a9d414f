import json

import pytest

from bot.content.battle.setup import read_setup, write_setup
from bot.content.shipped import content_of
from bot.errors import InputError
from bot.games.battle.classic import Classic
from bot.games.battle.roster import Enemy, Hero, Roster, Weapon

LAWS = content_of(Classic).combat
ROSTER = Roster((Hero('Zoë "🐉"', "Black Mage", 9, 1),), (Enemy("Rat", 9, 1, 30, 6),), (Weapon("Rod", "Staff", 3, 5),))
CLEAN = write_setup(LAWS, ROSTER).decode()
LOOSE = {
    "Party": [{"Name": ' Zoë  "🐉"', "Class": "black mage", "HP": "9", "Defence": 1.0, "Mana": 0}],
    "ENEMIES": [{"name": "Rat", "hp": 9, "defense": 1, "weight": 30, "damage": 6}],
    "weapons": [{"name": "Rod", "kind": "STAFF ", "damage": 3, "weight": 5, "magic": 0}],
}


@pytest.mark.parametrize(
    "saved", [CLEAN.encode(), CLEAN.replace("\n", "\r\n").encode("utf-16"), json.dumps(LOOSE).encode("utf-8-sig")]
)
def test_a_downloaded_or_loosely_typed_set_up_reads_back(saved):
    assert read_setup(saved, LAWS) == ROSTER


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("weight = 30", "weight = 201", "Enemy 1: Weight must be a whole number from 1 to 200, not “201”"),
        ("weight = 30", "weight = 2.5", "Weight must be a whole number"),
        ("weight = 30", "weight = true", "Weight must be a whole number"),
        ("weight = 30", "wieght = 30", "Did you mean weight"),
        (", mana = 0", "", "Hero 1: Mana must be a whole number from 0 to 999"),
        ("Black Mage", "Blak Mage", "Did you mean Black Mage"),
        ('"Staff", damage = 3, weight = 5, magic = 0', '"Axe", damage = 3, weight = 5, magic = 4', "only a Staff"),
        ('"Rat"', "“Rat”", "Curly quotes"),
        ("enemies = [", "enemies = " + "[" * 99, "nested at most"),
    ],
)
def test_a_bad_value_names_its_place_field_and_range(old, new, said):
    with pytest.raises(InputError, match=said):
        read_setup(CLEAN.replace(old, new).encode(), LAWS)
