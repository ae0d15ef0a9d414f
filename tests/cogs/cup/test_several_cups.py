"""A server with several cups. The world begins at noon UTC on a Tuesday in January."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cogs.league.scoring import allowances
from tests.cogs.rushing import rush

HOUR = 3600
TESTS = Path(__file__).parents[2]


@pytest.fixture
def mod(world):
    return world.moderator()


@pytest.fixture
def arrange(hall, mod):
    usual = {"day": "Tuesday", "time": "13:00", "zone": "UTC", "signup": 10}
    return lambda **options: mod.slash(hall, "settings cup set", **usual | options)


async def test_five_cups_are_kept_apart_by_name_and_a_sixth_is_refused(hall, mod, arrange):
    await arrange()
    for name in ("Copa", "Coupe", "Pokal", "Beker"):
        assert "replaces" not in (await arrange(name=name, day="Friday")).private
    assert "can have 5 cups" in (await arrange(name="Sixth")).private
    assert "replaces this:\nFridays at 13:00" in (await arrange(name="COPA", day="Sunday")).private
    assert "replaces this:\nTuesdays at 13:00" in (await arrange(day="Monday")).private
    for command, offered in (("set", ["Copa", "Coupe", "co"]), ("cancel", ["Copa", "Coupe"])):
        answer = await mod.autocomplete(hall, f"settings cup {command}", name="co")
        assert [one["value"] for one in answer.choices] == offered
    assert "no cup of that name" in (await mod.slash(hall, "settings cup cancel", name="Sixth")).private
    assert "**Weekly cup** is cancelled" in (await mod.slash(hall, "settings cup cancel")).private
    await arrange(name="Sixth")
    assert "**Copa** is cancelled" in (await mod.slash(hall, "settings cup cancel")).private


async def test_changing_one_cup_leaves_anothers_sign_up_alone(world, hall, mod, arrange):
    lists = world.channel("lists")
    await arrange(time="12:05")
    await arrange(name="Copa", time="12:05", channel=lists, game="showdown")
    await world.advance(1)
    await world.crash()
    assert "Copa" in lists.board.text
    await mod.slash(hall, "settings cup cancel", name="Copa")
    await world.advance(5)
    assert lists.board is None
    assert "Join" in hall.board.labels


async def test_cups_in_one_channel_go_in_order_of_start_and_share_the_daily_limit(
    world, hall, ada, bo, arrange, monkeypatch
):
    monkeypatch.setitem(allowances.LIMITS, allowances.CUPS, 1)
    await arrange(name="Late", time="13:01", signup=30)
    assert "waits until **Early** ends" in (await arrange(name="Early", signup=1)).private
    await world.advance(HOUR - 50)
    for name in ("Early", "Late"):
        assert name in hall.board.text
        for member in (ada, bo):
            await member.press(hall.board, "Join")
        await world.advance_until(lambda: "Join" not in hall.board.labels)
        await rush(world, hall)
        assert f"🏆 {name} · " in hall.text
        await world.advance(10)
    assert hall.text.count("Another cup is waiting") == 1
    assert await world.bot.database.read("SELECT COUNT(*) FROM league_champions") == [(1,)]


async def test_a_cup_opens_at_once_when_the_one_ahead_of_it_is_cancelled(world, hall, mod, arrange):
    await arrange(name="Early")
    await arrange(name="Late", time="14:00", signup=600)
    await world.advance(10)
    assert hall.board is None
    await mod.slash(hall, "settings cup cancel", name="Early")
    await world.advance(10)
    assert "Late" in hall.board.text


async def test_the_panel_changes_the_cup_whose_section_is_open(hall, mod, arrange):
    await arrange()
    await arrange(name="Copa", day="Friday")
    panel = (await mod.slash(hall, "settings setup")).panel
    await mod.choose(panel, "Choose what to set", "🏆 Copa")
    await mod.choose(panel, "Choose the cup's day", "Sunday")
    await mod.choose(panel, "Choose when", "19:00")
    assert all(part in panel.text for part in ("Tuesdays at 13:00", "Sundays at 19:00"))
    await mod.choose(panel, "Choose the cup's day", "No cup")
    assert "Copa" not in panel.text
    assert "Tuesdays at 13:00" in panel.text


def test_the_one_cup_of_an_earlier_format_becomes_the_first():
    columns = "guild_id, channel_id, weekday, minute, zone, signup, role_id, starts_at, held_at, game, format, rounds"
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize((TESTS / "fixtures/format-13.sqlite").read_bytes())
        (before,) = database.execute(f"SELECT {columns} FROM cups")
        for migration in (TESTS.parent / "bot/store/schema").glob("014_*.sql"):
            database.executescript(migration.read_text())
        assert [*database.execute(f"SELECT number, name, {columns} FROM cups")] == [(1, "Weekly cup", *before)]


async def test_the_roll_of_champions_names_the_cup(world, hall, mod, arrange, ada, bo):
    await arrange(name="Copa", time="12:10")
    await world.advance(1)
    for member in ada, bo:
        await member.press(hall.board, "Join")
    await mod.press(hall.board, "Start early")
    await rush(world, hall)
    assert "Copa · <t:" in (await ada.slash(hall, "tournament champions")).private
