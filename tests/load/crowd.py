"""With 500 tables, a click's response and CPU and the process's memory stay close to those of a bare discord.py bot."""

import asyncio
import statistics
from contextlib import AsyncExitStack

from tests.load.players import asking, open_table, playing, playing_at_random
from tests.load.report import percentile
from tests.load.rig import rig, together

TABLES, SEATS, OPENED_AT_ONCE, GAP_SECONDS = 500, 4, 25, 2.5
SPELLS, SPELL_SECONDS, REST_SECONDS = 4, 3, 0.2
MOST_RATIOS = {"median response, ms": 3, "CPU a click, ms": 2, "peak memory, MiB": 1.8}
MOST_CALLS = 1.3


class Side:
    """A bot with its tables, and the totals of its spells of play."""

    def __init__(self, fake, bot):
        self.fake, self.bot = fake, bot
        self.channels, self.responses = [], []
        self.cpu = self.seconds = self.calls = self.peak = self.helpers = 0

    async def open(self, ruleset, tables):
        self.channels = [self.fake.guild().channel() for _ in range(tables)]
        for first in range(0, tables, OPENED_AT_ONCE):
            await together(open_table(one, ruleset, SEATS) for one in self.channels[first : first + OPENED_AT_ONCE])
        await together(self.fake.shown(one, lambda one=one: asking(one)) for one in self.channels)

    async def play(self, players, seconds, gap=GAP_SECONDS):
        cpu, calls, earlier = self.bot.cpu, len(self.fake.calls), len(self.fake.answers)
        async with players(self.channels, gap):
            await asyncio.sleep(seconds)
        await asyncio.sleep(REST_SECONDS)  # The last clicks' work counts too.
        answers = [*self.fake.answers.values()][earlier:]
        self.responses += [1000 * answer.seconds for answer in answers if answer.response]
        self.cpu += self.bot.cpu - cpu
        self.calls += len(self.fake.calls) - calls
        self.seconds += seconds
        self.peak = self.bot.peak
        self.helpers = self.bot.helpers_resident

    def figures(self):
        clicks = len(self.responses)
        return {
            "clicks a second": clicks / self.seconds,
            "CPU a click, ms": 1000 * self.cpu / clicks,
            "median response, ms": statistics.median(self.responses),
            "p99 response, ms": percentile(self.responses, 99),
            "calls to Discord a click": self.calls / clicks,
            "peak memory, MiB": self.peak,
            "helper processes, MiB": self.helpers,
        }


async def run(report, scale):
    tables = max(round(TABLES * scale), 1)
    report.note(f"{tables} Munchkin tables of {SEATS} move about every {GAP_SECONDS} s. Rate limiter on.")

    async def side(stack, ruleset, **options):
        one = Side(*await stack.enter_async_context(rig(report, JESTER_TURN_SECONDS=600, **options)))
        await one.open(ruleset, tables)
        await asyncio.sleep(2.5)  # discord.py is ready two seconds after its last server.
        return one

    async with AsyncExitStack() as stack:
        bare, classic = await side(stack, "Munchkin Classic", script="bare.py"), await side(stack, "Munchkin Classic")
        for one in (bare, classic) * SPELLS:  # In turns, so that the machine's other work falls on both alike.
            await one.play(playing, SPELL_SECONDS)
    async with AsyncExitStack() as stack:  # Its beats and windows run on between spells, so it has one long one.
        backstab = await side(stack, "Munchkin Backstab")
        await backstab.play(playing_at_random, SPELLS * SPELL_SECONDS)

    bare, classic, backstab = columns = [one.figures() for one in (bare, classic, backstab)]
    report.table(("", "bare bot", "Classic", "Backstab"), [(name, *(one[name] for one in columns)) for name in bare])
    for name, most in MOST_RATIOS.items():
        report.comparison(f"Classic: {name}", classic[name], "the bare bot", bare[name], most=most)
        report.figure(f"Backstab: {name}, against the bare bot", backstab[name] / bare[name], "times")
    report.figure("Classic: calls to Discord a click", classic["calls to Discord a click"], most=MOST_CALLS)
