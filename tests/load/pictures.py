"""Other tables' p99 stays under 100 ms while pictures are drawn and a 256-fighter instant tournament runs."""

import asyncio
import random
import time

from tests.load.players import DEADLY_DECK, long_tables, open_table, play_out, playing
from tests.load.report import percentile
from tests.load.rig import rig, together

TABLES, GAP_SECONDS, PHASE_SECONDS = 20, 0.4, 12
MOST_P99_MS = 100


async def nothing(fake):
    await asyncio.sleep(0.1)


async def podium_and_profile(fake):
    channel = fake.guild().channel()
    host = await open_table(channel, deck=DEADLY_DECK)
    await play_out(channel, random.Random(0))
    await host.slash(channel, "profile")


async def tournament_and_bracket(fake):
    channel = fake.guild().channel()
    host = await open_table(channel, "Tournament", per_bracket=64, pace="instant")
    await play_out(channel, random.Random(0))
    await host.slash(channel, "tournament bracket")


# Phase: the jobs that each repeat without a pause, and the pictures that must come of them.
PHASES = {
    "nothing else": ([nothing], []),
    "podiums and profiles": ([podium_and_profile], ["podium", "profile"]),
    "tournaments and brackets": ([tournament_and_bracket], ["bracket"]),
    "both at once": ([podium_and_profile, tournament_and_bracket], ["podium", "profile", "bracket"]),
}


async def repeat(job, fake, until):
    while time.monotonic() < until:
        await job(fake)


async def run(report, scale):
    seconds = max(PHASE_SECONDS * min(scale, 2), 2)
    report.note(f"{TABLES} Munchkin tables make about {TABLES / GAP_SECONDS:.0f} clicks a second. Rate limiter on.")
    async with rig(report) as (fake, bot):
        channels = await long_tables(fake, TABLES)
        await asyncio.sleep(2.5)  # discord.py is ready two seconds after its last server.
        for phase, (jobs, expected) in PHASES.items():
            fake.uploads.clear()
            async with playing(channels, GAP_SECONDS) as (responses, _):
                await together(repeat(job, fake, time.monotonic() + seconds) for job in jobs)
            await asyncio.sleep(0.5)  # The moves that were cut short reach their boards.
            assert all(fake.uploads[kind] for kind in expected), f"{phase} drew only {fake.uploads}"
            name = f"{phase}: p99 of {len(responses):,} clicks"
            report.figure(name, percentile(responses, 99), "ms", most=MOST_P99_MS if expected else None)
            drawn = "".join(f", {count} {kind} pictures" for kind, count in fake.uploads.items())
            report.note(f"  median {percentile(responses, 50):.1f} ms, worst {max(responses):.0f} ms{drawn}")
        report.figure("memory afterwards", bot.resident, "MiB")
