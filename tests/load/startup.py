"""10,000 live sessions add little to start-up, and cost nothing until their clocks come due."""

import asyncio
import statistics
import time
from typing import NamedTuple

from tests.harness.answers import UPDATE
from tests.load.copies import copy_live
from tests.load.players import asking, draw, long_tables, open_table, playing
from tests.load.report import percentile
from tests.load.rig import rig, together

SESSIONS, ORIGINALS, TABLES_A_SERVER, LAUNCHES = 10_000, 10, 25, 3
CLOCK_SECONDS, SHORTEST_CLOCK = 40, 30
PLAYED_TABLES, GAP_SECONDS = 10, 0.5
MOST_EXTRA_SECONDS, MOST_IDLE_PERCENT = 5, 1


class Launch(NamedTuple):
    began: float
    seconds: float
    memory: float


async def launch(fake, bot, database):
    """Time a launch, up to the answer to a command."""
    await bot.kill()
    await fake.until(lambda: not fake.gateway.sessions)
    channel, began = fake.channel(), time.monotonic()
    await bot.start(JESTER_DATABASE=database)
    await fake.member("Early").slash(channel, "leaderboard")
    return Launch(began, time.monotonic() - began, bot.resident)


async def begin_game(channel):
    await open_table(channel)
    for _ in range(6):
        await draw(channel)
    await channel.fake.shown(channel, lambda: asking(channel))


async def cpu_until(bot, moment):
    """Give the bot's share of a core, in percent, from now until then."""
    cpu, began = bot.cpu, time.monotonic()
    assert moment > began + 1, "start-up left no time to measure in"
    await asyncio.sleep(moment - began)
    return 100 * (bot.cpu - cpu) / (time.monotonic() - began)


async def run(report, scale):
    count, clock = max(round(SESSIONS * scale), 2 * ORIGINALS), max(CLOCK_SECONDS * min(scale, 1), SHORTEST_CLOCK)
    async with rig(report, JESTER_TURN_SECONDS=clock) as (fake, bot):
        await bot.kill()
        guilds = [fake.guild() for _ in range(0, count, TABLES_A_SERVER)]
        channels = [guilds[nth // TABLES_A_SERVER].channel() for nth in range(count)]
        report.note(
            f"{count:,} Munchkin games in {len(guilds):,} servers, which the empty bot is in too. Rate limiter on."
        )
        await bot.start()
        await together(map(begin_game, channels[:ORIGINALS]))
        await bot.terminate()
        copy_live(bot.database, fake, channels[ORIGINALS:])

        mark = len(fake.calls)
        databases = [bot.folder / "empty.db", bot.database] * LAUNCHES  # In turns, to share the machine's other work.
        launches = [await launch(fake, bot, database) for database in databases]
        empty, full = (statistics.median(one.seconds for one in launches[nth::2]) for nth in range(2))
        launched = launches[-1].began
        report.figure(f"start-up with no sessions, median of {LAUNCHES}", empty, "s")
        report.figure(f"start-up with {count:,}", full, "s")
        report.figure("longer by", full - empty, "s", most=MOST_EXTRA_SECONDS)
        await asyncio.sleep(3)  # discord.py is ready two seconds after its last server.
        report.figure("idle CPU", await cpu_until(bot, launched + clock / 3), "%", most=MOST_IDLE_PERCENT)
        report.figure("channel calls for boards that are right", len(fake.channel_calls(mark)), most=0)
        report.figure("memory with no sessions", launches[-2].memory, "MiB")
        report.figure(f"memory with {count:,}", bot.resident, "MiB")
        board = asking(channels[-1])
        answer = await board.mentions[0].click(board, board.controls[0]["custom_id"])
        assert answer.response == UPDATE, f"a resumed game does not play: {answer!r}"

        played = await long_tables(fake, PLAYED_TABLES)
        report.note(f"Nobody returns to them, and their {clock:g} s clocks run on. {len(played)} others are played.")
        for phase, until in (("reminders", clock), ("timeouts", clock * 1.5)):
            mark, began = len(fake.calls), time.monotonic()
            async with playing(played, GAP_SECONDS) as (responses, boards):
                report.figure(f"{phase}: CPU", await cpu_until(bot, launched + until), "%")
            rate = len(fake.channel_calls(mark)) / (time.monotonic() - began)
            report.figure(f"{phase}: channel calls", rate, "/s")
            report.figure(f"{phase}: memory", bot.resident, "MiB")
            if responses:
                report.figure(f"{phase}: p99 response of {len(responses):,} clicks", percentile(responses, 99), "ms")
            report.figure(f"{phase}: p99 until the next move can be made", percentile(boards, 99), "ms")
