"""What the Jester remembers of a server, from games played in its channels."""

import random
import re

import pytest

from bot.content.line_history import checksum, unpacked
from bot.content.shipped import lines_of
from bot.render.story import narrator_at
from tests.chat.stored import query

OPENINGS = lines_of("tournament")["opening"]


@pytest.fixture(autouse=True)
def no_quotas(monkeypatch):
    monkeypatch.setattr("bot.sessions.live.quotas.Quotas.check", lambda *_: None)


def openings(channel):
    return [line for line in OPENINGS for _ in range(channel.text.count(line))]


async def begin(channel, host):
    await host.slash(channel, "tournament start")
    await host.press(channel.board, "Start")


async def stop(world, channel):
    tables = world.bot.house.tables
    await tables.end(tables.here(channel.id), "stopped")
    await world.settle()


async def log_of(member, channel):
    (file,) = (await member.slash(channel, "game log")).files
    return file.text


async def test_he_uses_every_line_before_any_again_across_stopped_games_and_restarts(world, hall, ada):
    for nth in range(len(OPENINGS)):
        await begin(hall, ada)
        await stop(world, hall)
        if nth == 2:
            await world.crash()
    assert openings(hall) == OPENINGS


async def test_tables_that_play_at_once_say_different_lines_and_both_are_remembered(world, hall, ada, bo):
    other = world.channel("annex")
    await begin(hall, ada)
    await begin(other, bo)
    await stop(world, other)
    await stop(world, hall)
    ((ages,),) = query(world, "SELECT ages FROM jester_cursors WHERE topic = 'tournament'")
    said = openings(hall) + openings(other)
    assert len(set(said)) == 2
    assert {line for line in OPENINGS if checksum(line) in unpacked(ages)} == set(said)


async def test_a_log_stays_as_it_was_whatever_is_played_or_uploaded_later(world, hall, ada):
    mod, other = world.member("Mod", moderator=True), world.channel("annex")
    for _ in range(2):
        await ada.slash(hall, "duel start")
        await world.play_out(hall, random.Random(1))
    before = await log_of(ada, hall)
    assert all(line in before for line in re.findall(r"🃏 \*([\w ,]+)", hall.messages[-1].text))
    await mod.slash(other, "settings lines", file=("ours.toml", '[duel]\nopening = ["Hark!"]'))
    for _ in range(2):
        await ada.slash(other, "duel start")
        await world.play_out(other, random.Random(1))
    await world.restart()
    assert await log_of(ada, hall) == before
    assert other.text.count("Hark!") == 1


async def test_a_game_stored_without_a_cursor_keeps_its_seeds_order(world, hall, ada):
    await begin(hall, ada)
    session = await world.bot.house.tables.committed(world.bot.house.tables.here(hall.id))
    session.heard = None
    voice = narrator_at(session, session.game).cast.voice
    said = [voice.remark(["opening"], {}) for _ in range(len(OPENINGS) + 1)]
    assert (sorted(said[:-1]), said[-1]) == (sorted(OPENINGS), said[0])
