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

STEPS = 150, 300, 450, 600, 800, 1100, 1300, 1500, 2000, 3000
OPENED_A_SECOND, TABLES_A_SERVER = 40, 45
PATIENCE_SECONDS, SETTLE_SECONDS, STEP_SECONDS = 20, 3, 10
MOST_WAIT_MS, IDLE_CORES = 1000, 0.05
FULL = 0.85
"""The share of the rate limit, or of a core, at which it is taken to be used up."""
HEADINGS = (
    "pictures",
    "games",
    "clicks/s",
    "p99 wait",
    "shows late",
    "shared calls/s",
    "429s",
    "loop",
    "threads",
    "driver",
)


class Step(NamedTuple):
    pictures: str
    games: int
    clicks: int
    wait: int
    lateness: int
    calls: float
    refused: int
    loop_cores: float
    thread_cores: float
    driver_cores: float

    @property
    def carried(self):
        return max(self.wait, self.lateness) <= MOST_WAIT_MS

    @property
    def bottleneck(self):
        if self.calls > FULL * SHARED_RATE:
            return "the token's rate limit"
        if self.loop_cores + self.thread_cores > FULL:  # Python's threads take turns, so one core is nearly all.
            return "the bot's CPU, and not the token"
        if self.driver_cores > FULL:
            return "the driver's CPU, and not the token"
        return "a burst of work, or a busy machine: on average neither the token nor a core was used up"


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
        self._servers, self._tables, self._unopened = {}, {}, set()
        self.pictures = "on"

    async def grow_to(self, games):
        """Add tables, and wait for their games to begin. A server's first Gauntlet takes seconds to screen."""
        began = time.monotonic()
        for nth in range(games - len(self._tables)):
            ruleset = next(self._rulesets)
            if ruleset not in self._servers or len(self._servers[ruleset].channels) == TABLES_A_SERVER:
                self._servers[ruleset] = self._fake.guild()
            self._unopened.add(channel := self._servers[ruleset].channel())
            if self.pictures == "off":
                channel.deny("attach_files")
            if ruleset in SHOWS:
                self._stopwatch.shows.add(channel)
            self._tables[channel] = self._group.create_task(self._play(channel, ruleset))
            await asyncio.sleep(began + nth / OPENED_A_SECOND - time.monotonic())
        with suppress(TimeoutError):  # The step's waits will then say so.
            await self._fake.until(lambda: not self._unopened, PATIENCE_SECONDS)

    def forbid_pictures(self):
        self.pictures = "off"
        for channel in self._tables:
            channel.deny("attach_files")

    def stop(self):
        for table in self._tables.values():
            table.cancel()

    async def _play(self, channel, ruleset):
        while True:
            await open_table(channel, ruleset)
            await self._fake.shown(channel, lambda: (board := board_of(channel)) and "Join" not in board.labels)
            self._unopened.discard(channel)
            await keep_playing(channel, FAST_PLAY_SECONDS, self._rng)


async def drawing_ended(bot):
    """Wait for the pictures that were already queued."""
    for _ in range(PATIENCE_SECONDS):
        before = bot.cpu - bot.loop_cpu
        await asyncio.sleep(1)
        if bot.cpu - bot.loop_cpu - before < IDLE_CORES:
            return


async def measure(fake, bot, stopwatch, pictures, games):
    stopwatch.waits, stopwatch.gaps = [], []
    mark, clicks = len(fake.calls), len(fake.answers)
    began, cpu, loop_cpu, own_cpu = time.monotonic(), bot.cpu, bot.loop_cpu, time.process_time()
    await asyncio.sleep(STEP_SECONDS)
    seconds, cpu, loop_cpu = time.monotonic() - began, bot.cpu - cpu, bot.loop_cpu - loop_cpu
    waits = stopwatch.waits + stopwatch.unfinished()
    return Step(
        pictures,
        games,
        round((len(fake.answers) - clicks) / seconds),
        round(1000 * percentile(waits or [seconds], 99)),
        # Most of a show's steps last one beat.
        round(1000 * max(statistics.median(stopwatch.gaps or [seconds]) - Settings.beat_seconds, 0)),
        len(fake.channel_calls(mark)) / seconds,
        sum(call.status == 429 for call in fake.calls[mark:]),
        loop_cpu / seconds,
        (cpu - loop_cpu) / seconds,
        (time.process_time() - own_cpu) / seconds,
    )


async def run(report, scale):
    report.note(f"As many tables of each of {len(RULESETS)} rulesets, with a move about every {FAST_PLAY_SECONDS} s.")
    report.note("A table whose game ends begins another. The fake enforces 50 calls a second in all, and five of a")
    report.note(f"kind in five seconds for each channel. Each step is measured for {STEP_SECONDS} s.")
    report.note("At the first that fails, pictures are turned off, to find the next limit. Times are in ms.")
    report.note("The last columns are cores: the bot's event loop, its other threads, and this driver.")
    steps, sizes = [], sorted({max(round(step * scale), len(RULESETS)) for step in STEPS})
    async with rig(report) as (fake, bot), asyncio.TaskGroup() as group:
        fake.rate_limits, stopwatch = RateLimits(), Stopwatch(fake)
        crowd = Crowd(fake, group, stopwatch)
        while sizes:
            await crowd.grow_to(sizes[0])
            await asyncio.sleep(SETTLE_SECONDS)
            steps.append(await measure(fake, bot, stopwatch, crowd.pictures, sizes[0]))
            if steps[-1].carried:
                del sizes[0]
            elif crowd.pictures == "on":
                crowd.forbid_pictures()
                await drawing_ended(bot)
            else:
                break
        crowd.stop()
    report.table(HEADINGS, steps)
    most = 0
    for pictures, own in itertools.groupby(steps, lambda step: step.pictures):
        *_, last = own = [*own]
        most = max([most, *(step.games for step in own if step.carried)])
        report.figure(f"games carried at once, with pictures {pictures}", most)
        report.note("  No step was too many." if last.carried else f"  {last.games:,} ran into {last.bottleneck}.")
