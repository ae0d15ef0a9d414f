"""The daily run, and the server's score table."""

import json
import random
import re

import pytest


@pytest.fixture(autouse=True)
def screenings(monkeypatch):
    """Stand in for the bots' screening with a draw that differs each time."""
    days = []

    def screened_draw(content, guild_id, day):
        days.append(day)
        return f"draw {len(days)}"

    monkeypatch.setattr("cogs.battle.gauntlet.screened_draw", screened_draw)
    return days


async def start(hall, host, *guests):
    await host.slash(hall, "battle start", rules="gauntlet")
    for guest in guests:
        await guest.press(hall.board, "Join")
    await host.press(hall.board, "Start")


async def scores(hall, member):
    return (await member.press(hall.messages[-1], "Today's scores")).private


@pytest.mark.parametrize("option", [{"setup": "hard"}, {"file": ("setup.json", "{}")}])
async def test_classics_options_are_refused(hall, ada, option):
    assert "its own party" in (await ada.slash(hall, "battle start", rules="gauntlet", **option)).private
    assert not hall.messages


async def test_a_run_scores_for_all_its_members_and_keeps_its_seed_until_the_end(world, hall, ada, bo, cy):
    await start(hall, ada, bo)
    await world.play_out(hall, random.Random(1))
    score = re.search(r"Score: (\d+)", hall.text)[1]
    table = await scores(hall, bo)
    assert f"🥇 Ada · **{score}**\n🥇 Bo · **{score}**" in table
    assert "This run counts" in table
    assert "your next run counts" in await scores(hall, cy)
    assert " picks **" in hall.text
    assert json.loads((await ada.slash(hall, "game export")).files[0].data)["seed"] not in hall.text


async def test_a_mage_is_told_what_each_spell_costs_and_does(world, hall, ada):
    await start(hall, ada)
    await ada.press(hall.board, "Use toy")
    await world.advance_until(lambda: any(re.fullmatch(r"Fire 1\d 💧15", one) for one in hall.board.labels))
    assert "**Fire**, 15 mana: hits with the staff's magic" in (await ada.press(hall.board, "Details")).private


async def test_stopping_is_no_second_try(world, hall, ada, bo):
    await start(hall, ada)
    await ada.slash(hall, "game stop")
    await start(hall, ada, bo)
    await world.play_out(hall, random.Random(1))
    table = await scores(hall, ada)
    assert "🥇 Bo" in table
    assert "**2nd** Ada · **0**" in table
    assert "practice" in table


async def test_neither_a_closed_lobby_nor_a_broken_run_spends_the_try(world, hall, ada):
    await ada.slash(hall, "battle start", rules="gauntlet")
    await ada.slash(hall, "game stop")
    await start(hall, ada)
    tables = world.bot.house.tables
    await tables.end(tables.here(hall.id), "broken")
    await ada.slash(hall, "battle start", rules="gauntlet")
    assert "Nobody has run today" in await scores(hall, ada)


async def test_a_day_is_screened_once_and_the_next_starts_afresh(world, hall, ada, screenings):
    await start(hall, ada)
    await ada.slash(hall, "game stop")
    await world.restart()
    await start(hall, ada)
    await ada.slash(hall, "game stop")
    assert len(screenings) == 1
    await world.advance(86_400)
    await ada.press(hall.messages[-1], "Rematch")
    assert screenings[0] < screenings[1]
    assert screenings[1] in hall.board.text
    assert "your next run counts" in await scores(hall, ada)
