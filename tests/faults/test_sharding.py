"""Processes that each run some of the shards."""

import asyncio
import random
import time
from contextlib import AsyncExitStack

import asyncpg
import pytest

from bot.chat.transport.rate_limit import RateLimiter
from bot.store.database import Database
from cogs.league.preferences import League, save_league
from cogs.league.store.results import Book
from tests.chat.munchkin_table import begin, gather
from tests.harness.autoplay import take_turn
from tests.harness.process import BotProcess
from tests.harness.routes import WRITES

DECK = {"deck": ("deck.txt", "Goblin\n" * 5), "ties": "player"}


@pytest.mark.registration
async def test_a_process_keeps_only_its_own_servers_clocks_and_cups_and_its_share_of_the_calls(world):
    ours, theirs, arena = world.guild().channel(), world.channel(), world.channel("arena")
    for hall in (ours, theirs):
        await begin(hall, *world.members("Ada", "Bo"))
    await world.moderator().slash(arena, "settings cup set", day="Tuesday", time="13:00", zone="UTC", signup=59)
    world.bot_options["calls_per_second"], before = 48_000, len(world.calls_to("get_commands"))
    await world.restart(shard_count=4, shard_ids=(1,))
    await world.advance(70)
    assert ["ran out of time" in hall.text for hall in (ours, theirs)] == [True, False]
    assert (arena.messages, len(world.calls_to("get_commands"))) == ([], before)
    assert world.bot.house.api.rate_limiter._most == 12_000
    await world.restart(shard_count=None, shard_ids=None)
    await world.advance(70)
    assert "ran out of time" in theirs.text
    assert arena.board


async def test_a_share_of_under_one_call_a_second_spaces_the_calls_out(monkeypatch):
    limiter, now = RateLimiter(0.25), time.monotonic()
    taken = []
    for seconds in (0, 4, 4.3):
        with monkeypatch.context() as patch:
            patch.setattr(time, "monotonic", lambda seconds=seconds: now + seconds)
            taken.append(limiter._take())
    assert taken == [True, False, True]


async def play(hall, clicks=100):
    for _ in range(clicks):
        await hall.fake.until(lambda: hall.finale or (hall.board and hall.board.mentions))
        if hall.finale:
            return
        await take_turn(hall.board, random.Random(0))


@pytest.fixture
async def launch(fake, postgresql, tmp_path):
    async def start(count, shard):
        shards = {"JESTER_SHARD_COUNT": count, "JESTER_SHARD_IDS": str(shard)}
        return await stack.enter_async_context(BotProcess(fake, tmp_path, JESTER_DATABASE=postgresql, **shards))

    async with AsyncExitStack() as stack:
        yield start


async def test_the_games_of_a_killed_process_finish_under_another_shard_count(fake, launch, postgresql, tmp_path):
    halls = [fake.channel(), *(fake.guild().channel() for _ in range(5))]
    even, odd = await launch(2, 0), await launch(2, 1)
    for hall in halls:
        host, guest = fake.members("Ada", "Bo")
        await gather(hall, host, guest, **DECK)
        await host.press(hall.board, "Start")
    await asyncio.gather(*(play(hall, 3) for hall in halls))

    held = fake.hold(f"callback {WRITES}", after=True)
    halls[1].board.mentions[0].press(halls[1].board, "Draw")
    await held.reached()
    await odd.kill()
    fake.heal()
    await asyncio.gather(*(play(hall, 2) for hall in halls[::2]))
    overlapping = BotProcess(fake, tmp_path, JESTER_DATABASE=postgresql, JESTER_SHARD_COUNT=3, JESTER_SHARD_IDS=1)
    assert "shard 0 of 2" in await overlapping.refusal()
    assert await even.terminate() == 0

    later = [await launch(3, shard) for shard in range(3)]
    await asyncio.gather(*map(play, halls))
    logs = [hall.text for hall in halls]
    assert [log.count("beats") for log in logs] == [18] * 6
    assert [await one.terminate() for one in later] == [0, 0, 0]
    assert not any("Traceback" in one.log for one in (even, odd, *later))
    async with Database(postgresql) as database:
        played = "SELECT played FROM league_standings WHERE board = 'overview' AND period = 'all'"
        assert await database.read(played) == [(1,)] * 12


async def test_a_season_is_posted_once_by_two_processes_and_the_one_that_takes_over(fake, launch, postgresql):
    channels = [fake.channel(), fake.guild().channel()]
    async with Database(postgresql) as database:
        for news in channels:
            book = Book(news.guild.id, 1, 1, 1000, ("1 = 1", ()))
            await database.write(book.enrol("Ada", ""), book.add("overview", "2020-01", 3, 1, 1))
            await save_league(database, League(news.guild.id, news.id, news_since="2020-01"))

    async def announced(count):
        connection = await asyncpg.connect(postgresql)  # A Database would claim the shards.
        try:
            async with asyncio.timeout(30):
                while await connection.fetchval("SELECT COUNT(*) FROM league_seasons WHERE announced = 1") < count:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
        finally:
            await connection.close()

    held = fake.hold("send", after=True, channel=channels[1])
    even, odd = await asyncio.gather(launch(2, 0), launch(2, 1))
    await announced(1)
    await held.reached()
    await odd.kill()
    fake.heal()
    assert await even.terminate() == 0
    for news in channels:
        news.nonces.clear()  # Discord forgets them within minutes, so only the history can prevent a second post.
    await launch(1, 0)
    await announced(2)
    assert [["January 2020" in one.text for one in news.messages] for news in channels] == [[True], [True]]
