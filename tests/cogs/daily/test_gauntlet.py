"""The daily run, and the server's score table."""

import json
import random
import re
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from bot.content.shipped import content_of
from bot.games.battle.daily import screened_draw
from bot.games.battle.gauntlet import Gauntlet
from bot.settings import DAY
from cogs.daily.routes import START_SECONDS, _screen, draw_of, start_screening
from cogs.daily.store import save_draw


@pytest.fixture(autouse=True)
def screenings(monkeypatch):
    """Stand in for the bots' screening with a draw that differs each time."""
    days = []

    def screen(day):
        days.append(day)
        return f"draw {len(days)}"

    monkeypatch.setattr("cogs.daily.routes._screen", screen)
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
    score = re.findall(r"Score: (\d+)", hall.text)[-1]
    table = await scores(hall, bo)
    assert f"🥇 Ada · **{score}**\n🥇 Bo · **{score}**" in table
    assert "This run counts" in table
    assert "your next run counts" in await scores(hall, cy)
    assert " picks **" in hall.text
    assert json.loads((await ada.slash(hall, "game export")).files[0].data)["seed"] not in hall.text


async def test_a_mage_is_told_what_each_spell_costs_and_does(world, hall, ada):
    await start(hall, ada)
    assert "Use toy" not in hall.board.labels
    await ada.press(hall.board, "Attack")
    await world.advance_until(lambda: any(re.fullmatch(r"Fire 1\d 💧15", one) for one in hall.board.labels))
    assert "**Fire**, 15 mana: hits with the staff's magic" in (await ada.press(hall.board, "Details")).private


async def test_stopping_is_no_second_try(world, hall, ada, bo):
    await start(hall, ada)
    await ada.confirm(hall, "game stop")
    await start(hall, ada, bo)
    await world.play_out(hall, random.Random(1))
    table = await scores(hall, ada)
    assert "🥇 Bo" in table
    assert "**2nd** Ada · **0**" in table
    assert "practice" in table


async def test_neither_a_closed_lobby_nor_a_broken_run_spends_the_try(world, hall, ada):
    await ada.slash(hall, "battle start", rules="gauntlet")
    await ada.confirm(hall, "game stop")
    await start(hall, ada)
    tables = world.bot.house.tables
    await tables.end(tables.here(hall.id), "broken")
    await ada.slash(hall, "battle start", rules="gauntlet")
    assert "Nobody has a score today" in await scores(hall, ada)


async def test_a_day_is_screened_ahead_of_need_and_once_for_all_servers(world, hall, ada, bo, screenings):
    start_screening(world.bot.house)
    await world.settle()
    assert not screenings
    await world.advance(START_SECONDS + DAY)
    assert sorted(screenings) == ["2040-01-03", "2040-01-04", "2040-01-05"]
    elsewhere = world.guild().channel()
    maps = []
    for channel, member in ((hall, ada), (elsewhere, bo)):
        await member.slash(channel, "battle start", rules="gauntlet")
        maps.append((await member.press(channel.board, "Map")).private)
    assert maps[0] == maps[1]
    assert len(screenings) == 3


def test_the_child_process_finds_the_draw_that_this_one_does(monkeypatch):
    content = content_of(Gauntlet)
    quick = replace(content, screen=replace(content.screen, runs=2, fewest=1, most=1))
    monkeypatch.setattr("cogs.daily.routes.content_of", lambda _: quick)
    assert _screen("2040-01-03") == screened_draw(quick, "2040-01-03")


async def test_a_screening_whose_process_was_killed_is_tried_again(world, hall, monkeypatch):
    monkeypatch.setattr("cogs.daily.routes._screen", Mock(side_effect=[ChildProcessError, "route"]))
    with pytest.raises(ChildProcessError):
        await draw_of(world.bot.house, hall.guild.id, "2040-01-03")
    assert await draw_of(world.bot.house, hall.guild.id, "2040-01-03") == "route"


async def test_a_day_that_a_server_has_drawn_keeps_its_route_and_the_map_shows_it(world, hall, ada, bo, screenings):
    await save_draw(world.bot.database, hall.guild.id, "2040-01-03", "older/Powder Monkeys")
    await ada.slash(hall, "battle start", rules="gauntlet")
    shown = (await bo.press(hall.board, "Map")).private
    assert shown.count("**Powder Monkey** · 14 HP") == 5
    assert shown.count("pick one reward") == 4
    await ada.press(hall.board, "Start")
    enemies = re.findall(r"(\*\*[^*]+\*\* · )(\d+) HP", shown.split("pick one reward")[0])
    details = (await bo.press(hall.board, "Details")).private
    assert len(enemies) > 1
    assert all(f"{name}{hp}/{hp} HP" in details for name, hp in enemies)
    assert not screenings


async def test_a_lobby_kept_over_midnight_runs_the_new_day(world, hall, ada):
    await world.restart(downtime=DAY / 2 - 10)
    await ada.slash(hall, "battle start", rules="gauntlet")
    await world.advance(20)
    await ada.press(hall.board, "Start")
    await ada.confirm(hall, "game stop")
    assert "Gauntlet 2040-01-04" in (await ada.press(hall.messages[-1], "Share")).private


async def test_a_slow_opening_is_acknowledged_once(world, hall, ada, monkeypatch):
    monkeypatch.setattr("bot.chat.transport.reply.WATCHDOG_SECONDS", 0)
    await ada.slash(hall, "battle start", rules="gauntlet")
    assert sum("Your table is open." in str(call.body) for call in world.calls) == 1
