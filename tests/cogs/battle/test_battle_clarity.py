"""A battle says what is so: HP in order, distinct names, its phases, and choices that last as long as they should."""

import json
import re

import pytest

from bot.games.battle.events import EnemyTurn
from bot.games.battle.roster import Enemy
from bot.render.battle.names import distinct
from bot.render.battle.onslaught import MOST_LINES, onslaught_lines
from tests.cogs.battle.test_battle import RAT, first_turn, setup_file

MAGE = {"name": "Moss", "class": "White Mage", "hp": 100, "defense": 0, "mana": 99}
CROOK = {"name": "Crook", "kind": "Staff", "damage": 4, "weight": 10, "magic": 9}


def blows(count):
    return [EnemyTurn(nth % 2, 0, 0, 9, 0, 2, 2 * (count - nth - 1)) for nth in range(count)]


def test_hp_is_told_in_the_order_that_it_fell():
    told = "\n".join(onslaught_lines(blows(3), ["Moss"], ["Rat", "Imp"]))
    assert re.findall(r"→ \W*(\w+)", told) == ["4", "2", "down"]


def test_a_long_run_of_blows_is_totalled_and_gives_hp_once():
    assert onslaught_lines(blows(2 * MOST_LINES), ["Moss"], ["Rat", "Imp"]) == [
        "Rat hits Moss 10 times for 20",
        "Imp hits Moss 10 times for 20",
        "🩸 Moss → **down!**",
    ]


def test_only_namesakes_are_numbered():
    enemies = [Enemy(name, 1, 0, 1, 1) for name in ("Rat", "rat", "Rat 1", "Guardian of the Old North")]
    assert [one.name for one in distinct(enemies)] == ["Rat 2", "rat 3", "Rat 1", "Guardian of the Old North"]


async def test_namesakes_are_numbered_on_the_board_but_not_in_the_record(world, hall, ada):
    await ada.slash(hall, "battle start", file=setup_file([MAGE], [RAT, RAT], [CROOK, CROOK]))
    assert "against Rat 1 and Rat 2" in hall.board.text
    await first_turn(world, hall, ada)
    await ada.choose(hall.board, "target", "Rat 2")
    await ada.press(hall.board, "Attack 3")
    assert "hits Rat 2 with Crook 1" in hall.board.text
    await ada.confirm(hall, "game stop")
    record = json.loads((await ada.slash(hall, "game export")).files[0].data)
    assert [one["name"] for one in record["options"]["enemies"]] == ["Rat", "Rat"]


@pytest.mark.parametrize("rules", ["classic", "gauntlet"])
async def test_only_classic_shows_the_phases_and_the_picture_names_its_moment(world, hall, ada, rules):
    await ada.slash(hall, "battle start", rules=rules)
    await first_turn(world, hall, ada)
    assert ("Waiting › Decision › **▸Player**/Enemy › End" in hall.board.text) == (rules == "classic")
    assert "As chapter 1 began" in hall.board.files[0].alt


async def test_a_class_stays_with_its_hero(hall, ada, bo):
    await ada.slash(hall, "battle start")
    await bo.choose(hall.board, "class", "White Mage")
    await bo.choose(hall.board, "Choose your hero", "Tock")
    assert "✨ Sable" in hall.board.text
    assert "Default set-up" in hall.board.text
    await bo.choose(hall.board, "class", "Thief")
    form = await ada.choose((await ada.press(hall.board, "Set-up")).panel, "Edit", "Tock")
    await ada.submit(form, name="Tick")
    assert "🗝️ Tick" in hall.board.text
    await bo.press(hall.board, "Leave")
    assert "🗝️ Tick" in hall.board.text.split("also plays")[1]


@pytest.mark.parametrize(("enemies", "weapons"), [([], [CROOK]), ([RAT], [])])
async def test_an_unfinished_set_up_opens_a_lobby_that_cannot_start(hall, ada, enemies, weapons):
    await ada.slash(hall, "battle start", file=setup_file([MAGE], enemies, weapons))
    assert "It needs one of each" in hall.board.text
    assert "Start" not in hall.board.labels


async def test_whom_to_heal_is_chosen_for_one_turn_and_is_otherwise_the_most_hurt(world, hall, ada):
    wall = MAGE | {"name": "Wall", "hp": 999, "defense": 1}
    await ada.slash(hall, "battle start", file=setup_file([wall, MAGE], [RAT | {"weight": 1, "damage": 2}], [CROOK]))
    await first_turn(world, hall, ada)
    await ada.choose(hall.board, "heal", "Wall")
    await ada.press(hall.board, "Cure")
    await world.advance_until(lambda: hall.board.mentions)
    await ada.press(hall.board, "Cure")
    assert re.findall(r"casts Cure on (\w+)", hall.text) == ["Wall", "Moss"]


async def test_buttons_give_their_outcome_and_the_table_warns_of_a_fatal_blow(world, hall, ada):
    mage, ogre = MAGE | {"class": "Black Mage", "hp": 5}, RAT | {"name": "Ogre", "hp": 8, "weight": 200}
    await ada.slash(hall, "battle start", file=setup_file([mage], [ogre], [CROOK]))
    await first_turn(world, hall, ada)
    assert {"Attack 3", "Thunder 8 💧15", "Fire 8 💧15", "Use toy"} <= set(hall.board.labels)
    assert "⚠️ Ogre will fell **Moss**!" in hall.board.text
    await ada.press(hall.board, "Attack 3")
    await ada.press(hall.board, "Attack 3")
    assert "Enemies · 25% HP" in hall.board.text
    assert hall.text.count("less the target's defense") == 1


async def test_a_crowded_table_keeps_the_target_and_counts_the_rest(world, hall, ada):
    rats = [RAT | {"name": f"Rat {letter}", "weight": 200} for letter in "ABCDEFGH"]
    await ada.slash(hall, "battle start", file=setup_file([MAGE] * 4, rats, [CROOK]))
    await first_turn(world, hall, ada)
    assert "Rat H" not in hall.board.text
    await ada.choose(hall.board, "target", "Rat H")
    assert "🎯 ▰▰▰▰ **Rat H** ❤️9" in hall.board.text
    hidden = int(re.search(r"(\d) more in Details", hall.board.text)[1])
    assert hidden + len(re.findall(r"▰ \**Rat", hall.board.text)) == 8
    details = (await ada.press(hall.board, "Details")).private
    assert all(rat["name"] in details for rat in rats)


async def test_the_table_names_the_member_who_is_due(world, hall, ada):
    await ada.slash(hall, "battle start")
    await ada.press(hall.board, "Start")
    await world.advance(20)
    assert re.match(r"### \w+'s turn · Ada\n", hall.board.payload()["embeds"][-1]["description"])


async def test_a_long_named_member_with_several_heroes_is_not_numbered(world, hall):
    member = world.member("Queen Quibble the Magnificent")
    await member.slash(hall, "battle start")
    await first_turn(world, hall, member)
    assert re.match(r"### \w+'s turn · Queen[^\d\n]*…\n", hall.board.payload()["embeds"][-1]["description"])
