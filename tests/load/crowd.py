"""500 Munchkin tables make 200 clicks a second, each committed before it is answered."""

import asyncio
import statistics

from tests.load.players import asking, open_table, playing
from tests.load.report import percentile
from tests.load.rig import rig, together

TABLES, SEATS, OPENED_AT_ONCE, GAP_SECONDS, SECONDS = 500, 4, 25, 2.5, 20
MOST_CALLS = 1.3


async def run(report, scale):
    async with rig(report, JESTER_TURN_SECONDS=600) as (fake, bot):
        channels = [fake.guild().channel() for _ in range(max(round(TABLES * scale), 1))]
        report.note(f"{len(channels)} tables of {SEATS}, with the default deck. Rate limiter on.")
        for first in range(0, len(channels), OPENED_AT_ONCE):
            await together(open_table(channel, seats=SEATS) for channel in channels[first : first + OPENED_AT_ONCE])
        await fake.until(lambda: all(map(asking, channels)))
        cpu, mark = bot.cpu, len(fake.calls)
        async with playing(channels, GAP_SECONDS) as (responses, _):
            await asyncio.sleep(SECONDS)
        report.figure("clicks", len(responses) / SECONDS, "/s")
        report.figure("CPU a click", 1000 * (bot.cpu - cpu) / len(responses), "ms")
        report.figure("median response", statistics.median(responses), "ms")
        report.figure("p99 response", percentile(responses, 99), "ms")
        report.figure("calls to Discord a click", (len(fake.calls) - mark) / len(responses), most=MOST_CALLS)
        report.figure("memory", bot.resident, "MiB")
