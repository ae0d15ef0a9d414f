"""A click costs the same late in a game as early, and with a large history as with none."""

import asyncio
import random
import statistics

from bot.content.shipped import content_of
from bot.games.munchkin.classic import Classic
from tests.load.copies import copy_finished
from tests.load.players import draw, long_tables, open_table, play_out
from tests.load.report import percentile
from tests.load.rig import UNPACED, rig, together

TABLES, SEATS, BATCHES = 8, 6, 10
HISTORY, ORIGINALS = 50_000, 8
MOST_RATIO = 1.25


async def advance(channel, clicks):
    return [await draw(channel) for _ in range(clicks)]


async def compare(report, clicks, *sides):
    """Click at two (bot, tables) in alternate batches, so that the machine's other work falls on both alike."""
    cpu, waits = ([], []), ([], [])
    for _ in range(BATCHES):
        for nth, (bot, channels) in enumerate(sides):
            before = bot.cpu
            for channel in channels:
                waits[nth].extend(await advance(channel, clicks // BATCHES))
            await asyncio.sleep(0.02)
            cpu[nth].append(1000 * (bot.cpu - before) / (clicks // BATCHES * len(channels)))
    report.growth("CPU a click", *map(statistics.mean, cpu), "ms", most=MOST_RATIO)
    report.growth("median response", *map(statistics.median, waits), "ms", most=MOST_RATIO)
    report.growth(f"p99 response of {len(waits[0]):,}", *(percentile(one, 99) for one in waits), "ms")


async def ordinary_game(fake, seed):
    channel = fake.guild().channel()
    await open_table(channel)
    await play_out(channel, random.Random(seed))


async def by_length(report, tables, rounds, part):
    async with rig(report, script="unpaced.py", JESTER_TURN_SECONDS=600) as (fake, bot):
        young, old = [await long_tables(fake, tables, SEATS) for _ in range(2)]
        await together(advance(channel, SEATS * (rounds - part - 1)) for channel in old)
        report.note(f"Rounds 1 to {part} of {SEATS}-player Munchkin, then {rounds - part} to {rounds - 1}:")
        await compare(report, SEATS * part, (bot, young), (bot, old))


async def by_history(report, tables, part, games):
    options = {"script": "unpaced.py", "JESTER_TURN_SECONDS": 600}
    async with rig(report, **options) as (empty, first), rig(report, **options) as (full, second):
        await together(ordinary_game(full, seed) for seed in range(ORIGINALS))
        await second.terminate()
        steps = copy_finished(second.database, games, [full.guild().channel() for _ in range(100)])
        await second.start()
        sides = [(first, await long_tables(empty, tables, SEATS)), (second, await long_tables(full, tables, SEATS))]
        await asyncio.sleep(2.5)  # discord.py is ready two seconds after its last server.
        size = second.database.stat().st_size / 2**20
        report.note(f"No history, then {games:,} finished games ({steps:,} steps, {size:,.0f} MiB):")
        await compare(report, SEATS * part, *sides)


async def run(report, scale):
    tables, rounds = max(round(TABLES * scale), 1), content_of(Classic).rounds
    part = rounds // 5
    report.note(f"{UNPACED}. Clicks are timed one at a time, so none shares its commit.")
    await by_length(report, tables, rounds, part)
    await by_history(report, tables, part, round(HISTORY * scale))
