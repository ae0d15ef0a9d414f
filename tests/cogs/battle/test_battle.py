"""Sharing a party, fighting from the board, and building a set-up."""

import json
import random

import pytest

from tests.phone import SCREEN, height

RAT = {"name": "Rat", "hp": "9", "defense": "1", "weight": "30", "damage": "6"}


def setup_file(party, enemies, weapons):
    return "setup.json", json.dumps({"party": party, "enemies": enemies, "weapons": weapons})


async def first_turn(world, hall, host):
    await host.press(hall.board, "Start")
    await world.advance_until(lambda: hall.board.mentions)


async def test_members_a_bot_and_the_host_share_the_party(world, hall, ada, bo):
    await ada.slash(hall, "battle start")
    await bo.choose(hall.board, "Choose your hero", "Wren")
    assert "taken" in (await ada.choose(hall.board, "Choose your hero", "Wren")).private
    await bo.choose(hall.board, "class", "White Mage")
    await ada.press(hall.board, "Add bot")
    await ada.press(hall.board, "Start")
    await world.play_out(hall, random.Random(1))
    record = json.loads((await ada.slash(hall, "game export")).files[0].data)
    names = [seat["name"] for seat in record["seats"]]
    assert (names[0], names[2:]) == ("Ada", ["Bo", "Ada"])
    assert record["options"]["party"][2] == {"name": "Wren", "class": "White Mage", "hp": 18, "defense": 4, "mana": 80}
    assert all(message.files[0].alt for message in hall.messages if "continued" not in message.text)


async def test_one_tap_equips_and_attacks_and_the_target_is_remembered(world, hall, ada):
    await ada.slash(hall, "battle start")
    await ada.press(hall.board, "Start")
    assert "**▸Enemy**" in hall.board.text
    await world.advance(3)
    assert "**▸Player**" in hall.board.text
    await ada.choose(hall.board, "target", "Bridge Troll")
    await ada.press(hall.board, "Attack")
    assert "**Brannoc** hits Bridge Troll with" in hall.board.text
    assert "🎯 ▰▰▰▰ **Bridge Troll** ❤️27" in hall.board.text


async def test_equipping_neither_ends_the_turn_nor_winds_the_clock_back(world, hall, ada):
    await ada.slash(hall, "battle start")
    await first_turn(world, hall, ada)
    await world.advance(50)
    await ada.choose(hall.board, "Equip", "Wood Axe")
    await world.advance(11)
    assert "ran out of time" in hall.text


@pytest.mark.parametrize(
    ("calling", "spell"), [("White Mage", "Venom"), ("White Mage", "Paralyze"), ("Black Mage", "Thunder")]
)
async def test_spells_are_cast_from_the_board(world, hall, ada, calling, spell):
    await ada.slash(hall, "battle start")
    await ada.choose(hall.board, "class", calling)
    await first_turn(world, hall, ada)
    await ada.press(hall.board, spell)
    assert f"casts {spell}" in hall.text


async def test_a_set_up_is_built_from_nothing_downloaded_and_given_back(world, hall, ada, bo):
    await ada.slash(hall, "battle start", setup="custom")
    assert "Heroes 0/4 · Enemies 0/8 · Weapons 0/12" in hall.board.text
    assert "Add hero" not in (await bo.press(hall.board, "Set-up")).message.labels
    panel = (await ada.press(hall.board, "Set-up")).panel
    await ada.submit(await ada.press(panel, "Add hero"), name="Wyn", hp="20", defense="2", **{"class": "Thief"})
    await ada.submit(await ada.press(panel, "Add enemy"), **RAT)
    assert "Start" not in hall.board.labels
    await ada.submit(await ada.press(panel, "Add weapon"), name="Pin", kind="Bow", damage="5", weight="9")
    await ada.submit(await ada.choose(panel, "Edit", "Rat"), **RAT | {"name": "Big Rat"})
    assert "Start" in hall.board.labels
    file = (await ada.press(panel, "Download")).files[0]
    other = world.channel()
    await bo.slash(other, "battle start", file=(file.name, file.data))
    await world.restart()
    await first_turn(world, other, bo)
    details = (await bo.press(other.board, "Details")).private
    assert all(name in details for name in ("Wyn", "Big Rat", "Pin"))


async def test_a_bad_value_names_its_range_and_loses_nothing_typed(hall, ada):
    await ada.slash(hall, "battle start")
    form = await ada.press((await ada.press(hall.board, "Set-up")).panel, "Add enemy")
    refused = await ada.submit(form, **RAT | {"name": "Grue", "weight": "900"})
    assert "Weight must be a whole number from 1 to 200" in refused.private
    again = await ada.press(refused.panel, "Correct it")
    assert "Grue" in json.dumps(again.form)
    await ada.submit(again, **RAT)
    assert "Enemies 4/8" in hall.board.text


async def test_removing_heroes_unseats_bots_but_never_a_member(hall, ada, bo):
    await ada.slash(hall, "battle start")
    await bo.choose(hall.board, "Choose your hero", "Tock")
    await ada.press(hall.board, "Add bot")
    panel = (await ada.press(hall.board, "Set-up")).panel
    for name in ("Brannoc", "Sable"):
        await ada.choose(panel, "Remove", name)
    assert "2 of 2" in hall.board.text
    assert "🔧 Tock" in hall.board.text.split("**Bo**")[1]
    assert "without a seat" in (await ada.choose(panel, "Remove", "Wren")).private


@pytest.mark.parametrize("letter", ["*", "🐉"])
@pytest.mark.pictures
async def test_the_largest_battle_with_the_longest_names_fits(world, hall, letter):
    """The fake Discord fails the test on any message past a limit."""
    members = world.members(*(letter * 31 + str(nth) for nth in range(4)))
    name = {"name": letter * 32}
    file = setup_file(
        [name | {"class": "White Mage", "hp": 999, "defense": 100, "mana": 999}] * 4,
        [name | {"hp": 999, "defense": 100, "weight": 1 + nth, "damage": 101 + nth} for nth in range(8)],
        [name | {"kind": "Staff", "damage": 499, "weight": 20, "magic": 100}] * 12,
    )
    await members[0].slash(hall, "battle start", file=file)
    for member in members[1:]:
        await member.press(hall.board, "Join")
    await members[0].press(hall.board, "Set-up")
    heights = [height(hall.board.payload())]
    await members[0].press(hall.board, "Start")
    await members[1].press(hall.board, "Details")

    def measured_to_the_end():
        heights.append(height(hall.board.payload()) if hall.board else 0)
        return hall.finale

    await world.play_out(hall, random.Random(2), until=measured_to_the_end)
    assert max(heights) <= SCREEN, heights
    assert "End" in hall.finale.text


async def test_a_card_that_is_out_of_date_removes_no_neighbour(hall, ada):
    await ada.slash(hall, "battle start")
    first, second = [(await ada.press(hall.board, "Set-up")).panel for _ in range(2)]
    await ada.choose(first, "Remove", "Cellar Rat")
    assert "no longer" in (await ada.choose(second, "Remove", "Cellar Rat")).private
