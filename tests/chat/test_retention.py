"""A server's data after the bot is removed, and the limit on logs."""

import random

import pytest

from bot.settings import DAY
from tests.catalogue import TABLES
from tests.chat.stored import query, tables_holding
from tests.cogs.tournament.test_tournament import make_fighter

LOGS = {"sessions", *(table.name for table in TABLES if table.log)}


async def play(world, hall, host):
    await host.slash(hall, "duel challenge")
    if "Start" in hall.board.labels:
        await host.press(hall.board, "Start")
    await world.play_out(hall, random.Random(1))
    await world.advance(5)


def invite_back(guild):
    guild.removed = False
    guild.emit("GUILD_CREATE", guild.payload())


def fill(world, guild, rows):
    """Give a server rows in every table that outlasts its games."""
    for table in TABLES:
        if table.name not in {"guilds", *LOGS}:
            values = [[guild.id if one == "guild_id" else nth for one in table.columns] for nth in range(rows)]
            listed = ", ".join(str(tuple(map(str, row))) for row in values)
            query(
                world, f"INSERT INTO {table.name} ({', '.join(table.columns)}) VALUES {listed} ON CONFLICT DO NOTHING"
            )


@pytest.fixture
async def used(world, hall, ada):
    await make_fighter(ada, hall, "Halberd")
    await play(world, hall, ada)
    return hall.guild


async def test_an_idle_bot_sets_no_alarm(world, used):
    await world.restart()
    assert world.bot.scheduler.next_at is None


async def test_all_of_a_servers_rows_go_after_thirty_days_and_no_other_servers(world, used, ada, monkeypatch):
    monkeypatch.setattr("bot.store.retention.ROWS_A_BATCH", 2)
    far = world.guild().channel()
    await play(world, far, ada)
    await ada.slash(world.channel(), "munchkin start")
    fill(world, used, 5)
    others = tables_holding(world, far.guild)
    used.kick_bot()
    await world.advance(30 * DAY - 60)
    assert {"sessions", "fighters"} <= tables_holding(world, used)
    await world.advance(120)
    assert tables_holding(world, used) == set()
    assert tables_holding(world, far.guild) == others
    assert world.bot.scheduler.next_at is None


async def test_a_removal_while_the_bot_is_down_counts_from_its_start_and_survives_a_restart(world, used):
    await world.stop()
    used.kick_bot()
    await world.start()
    await world.restart(downtime=29 * DAY)
    assert "sessions" in tables_holding(world, used)
    await world.advance(DAY + 60)
    assert tables_holding(world, used) == set()


async def test_a_removal_during_a_disconnection_is_noticed(world, used):
    async with world.gateway_down():
        used.kick_bot()
    await world.advance(31 * DAY)
    assert tables_holding(world, used) == set()


@pytest.mark.parametrize("down", [False, True])
async def test_being_invited_back_keeps_everything(world, used, down):
    before = tables_holding(world, used)
    used.kick_bot()
    await world.advance(29 * DAY)
    if down:
        await world.stop()
    invite_back(used)
    if down:
        world.time += 5 * DAY
        await world.start()
    await world.advance(60 * DAY)
    assert tables_holding(world, used) == before


async def test_an_outage_is_no_removal(world, used):
    used.begin_outage()
    await world.advance(31 * DAY)
    assert "sessions" in tables_holding(world, used)


async def test_what_is_stored_from_a_server_without_the_bot_goes_too(world, hall, ada):
    hall.guild.kick_bot()
    await world.advance(31 * DAY)
    await make_fighter(ada, hall, "Halberd")
    assert "fighters" in tables_holding(world, hall.guild)
    await world.advance(31 * DAY)
    assert tables_holding(world, hall.guild) == set()


@pytest.mark.settings(shards=2, keep_logs_days=1)
async def test_another_processs_server_is_left_alone(world, used, ada, monkeypatch):
    monkeypatch.setattr("bot.sessions.erasure.POLL_SECONDS", DAY)
    far = world.guild().channel()
    await play(world, far, ada)
    before = tables_holding(world, far.guild)
    await world.restart(shard_count=2, shard_ids=((used.id >> 22) % 2,))
    await world.advance(31 * DAY)
    assert "sessions" not in tables_holding(world, used)
    assert tables_holding(world, far.guild) == before


async def test_logs_are_kept_without_a_limit(world, used, hall, ada):
    await world.restart(downtime=1000 * DAY)
    assert (await ada.slash(hall, "game log")).files


@pytest.mark.settings(keep_logs_days=7)
async def test_logs_go_at_the_limit_and_all_else_stays(world, used, hall, ada):
    before, finale = tables_holding(world, used), hall.finale
    await world.advance(3 * DAY)
    await play(world, later := world.channel(), ada)
    await world.advance(4 * DAY + 60)
    assert "No game has been played" in (await ada.slash(hall, "game log")).private
    assert "no longer kept" in (await ada.press(finale, "Rematch")).private
    assert (await ada.slash(later, "game log")).files
    await world.advance(3 * DAY)
    assert tables_holding(world, used) == before - LOGS
    assert world.bot.scheduler.next_at is None
