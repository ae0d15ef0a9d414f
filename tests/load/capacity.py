"""Games in mixed fast play are added, under Discord's rate limits, until the p99 wait for a board passes 1 s."""

import asyncio
import itertools
import random
import statistics
import time
from contextlib import suppress
from typing import NamedTuple

from bot.settings import Settings
from tests.harness.faults import RateLimits
from tests.load.players import FAST_PLAY_SECONDS, RULESETS, SHOWS, board_of, keep_playing, open_table
from tests.load.report import percentile
from tests.load.rig import SHARED_RATE, rig

STEPS = 200, 400, 600, 800, 1000, 1250, 1500, 2000, 2500, 3000
OPENED_A_SECOND, TABLES_A_SERVER = 50, 45
OPENING_SECONDS, SETTLE_SECONDS, STEP_SECONDS = 20, 3, 10
MOST_WAIT_MS = 1000
FULL = 0.85
"""The share of the rate limit, or of a core, at which it is taken to be used up."""
HEADINGS = "games", "clicks/s", "p99 wait, ms", "shows late, ms", "shared calls/s", "429s", "bot's CPU", "driver's CPU"


class Step(NamedTuple):
    games: int
    clicks: int
    wait: int
    lateness: int
    calls: float
    refused: int
    bot_cores: float
    driver_cores: float

    @property
    def carried(self):
        return max(self.wait, self.lateness) <= MOST_WAIT_MS

    @property
    def bottleneck(self):
        if self.calls > FULL * SHARED_RATE:
            return "the token's rate limit"
        if max(self.bot_cores, self.driver_cores) > FULL:
            return f"the {'bot' if self.bot_cores > self.driver_cores else 'driver'}'s CPU, and not the token"
        return "neither the token nor a whole core, on average: a burst, or other work on the machine"


class Stopwatch:
    """Times each click until its channel next shows a board or a finale, and the gaps between a show's boards."""

    def __init__(self, fake):
        self.waits, self.gaps, self.shows = [], [], set()
        self._clicked_at, self._shown_at = fake.clicked_at, {}
        fake.watchers.append(self._changed)

    def _changed(self, message):
        if message.deleted or not message.controls:
            return
        channel, now = message.channel, time.monotonic()
        if clicked_at := self._clicked_at.pop(channel, None):
            self.waits.append(now - clicked_at)
        elif channel in self.shows and channel in self._shown_at:
            self.gaps.append(now - self._shown_at[channel])
        self._shown_at[channel] = now

    def unfinished(self):
        """Give the waits so far of those who have no board. Where there is one, the move may not have changed it."""
        return [time.monotonic() - at for channel, at in self._clicked_at.items() if not board_of(channel)]


class Crowd:
    """Tables of each ruleset in turn, at which one game follows another. Each server plays one ruleset."""

    def __init__(self, fake, group, stopwatch):
        self._fake, self._group, self._stopwatch = fake, group, stopwatch
        self._rulesets, self._rng = itertools.cycle(RULESETS), random.Random(1)
        self._servers, self._tables, self._unopened = {}, [], set()

    async def grow_to(self, games):
        """Add tables, and wait for them to open. A server's first Gauntlet of the day takes seconds to screen."""
        began = time.monotonic()
        for nth in range(games - len(self._tables)):
            ruleset = next(self._rulesets)
            if ruleset not in self._servers or len(self._servers[ruleset].channels) == TABLES_A_SERVER:
                self._servers[ruleset] = self._fake.guild()
            self._unopened.add(channel := self._servers[ruleset].channel())
            if ruleset in SHOWS:
                self._stopwatch.shows.add(channel)
            self._tables.append(self._group.create_task(self._play(channel, ruleset)))
            await asyncio.sleep(began + nth / OPENED_A_SECOND - time.monotonic())
        with suppress(TimeoutError):  # The step's waits will then say so.
            await self._fake.until(lambda: not self._unopened, OPENING_SECONDS)

    def stop(self):
        for table in self._tables:
            table.cancel()

    async def _play(self, channel, ruleset):
        while True:
            await open_table(channel, ruleset)
            self._unopened.discard(channel)
            await keep_playing(channel, FAST_PLAY_SECONDS, self._rng)


async def measure(fake, bot, stopwatch, games):
    stopwatch.waits, stopwatch.gaps = [], []
    mark, clicks = len(fake.calls), len(fake.answers)
    began, cpu, own_cpu = time.monotonic(), bot.cpu, time.process_time()
    await asyncio.sleep(STEP_SECONDS)
    seconds = time.monotonic() - began
    waits = stopwatch.waits + stopwatch.unfinished()
    return Step(
        games,
        round((len(fake.answers) - clicks) / seconds),
        round(1000 * percentile(waits or [seconds], 99)),
        # Most of a show's steps last one beat.
        round(1000 * max(statistics.median(stopwatch.gaps or [seconds]) - Settings.beat_seconds, 0)),
        len(fake.channel_calls(mark)) / seconds,
        sum(call.status == 429 for call in fake.calls[mark:]),
        (bot.cpu - cpu) / seconds,
        (time.process_time() - own_cpu) / seconds,
    )


async def run(report, scale):
    report.note(f"As many tables of each of {len(RULESETS)} rulesets, with a move about every {FAST_PLAY_SECONDS} s.")
    report.note("A table whose game ends begins another. The fake enforces 50 calls a second in all, and five of a")
    report.note(f"kind in five seconds for each channel. Each step is measured for {STEP_SECONDS} s. CPU is in cores.")
    steps = []
    async with rig(report) as (fake, bot), asyncio.TaskGroup() as group:
        fake.rate_limits, stopwatch = RateLimits(), Stopwatch(fake)
        crowd = Crowd(fake, group, stopwatch)
        for games in sorted({max(round(step * scale), len(RULESETS)) for step in STEPS}):
            await crowd.grow_to(games)
            await asyncio.sleep(SETTLE_SECONDS)
            steps.append(await measure(fake, bot, stopwatch, games))
            if not steps[-1].carried:
                break
        crowd.stop()
    report.table(HEADINGS, steps)
    report.figure("games at once that were carried", max((step.games for step in steps if step.carried), default=0))
    last = steps[-1]
    report.note("No step was too many." if last.carried else f"At {last.games:,}, the cause was {last.bottleneck}.")
