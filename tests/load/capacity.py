"""With pictures and Discord's rate limits, one bot carries twice as many games in fast play as release 1.1.0."""

import asyncio
import os
import shutil
import statistics
import subprocess
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest import mock

from bot.settings import Settings
from tests.harness import limits
from tests.harness.faults import RateLimits
from tests.load.mixed_play import MixedPlay, Stopwatch
from tests.load.players import FAST_PLAY_SECONDS, RULESETS
from tests.load.report import percentile
from tests.load.rig import SHARED_RATE, rig

BASELINE, LEAST_RATIO = "554f004", 2
FIRST_GAMES, MOST_GAMES = 700, 4000
LEAST_GROWTH, MOST_GROWTH = 1.1, 1.6
SETTLE_SECONDS, STEP_SECONDS = 3, 10
MOST_WAIT_MS, LEAST_PICTURES_PERCENT = 1000, 90
SAFE, FULL = 0.7, 0.85
"""The share of a resource that a long step aims for, and the share at which it is taken to be used up."""
CORES = len(os.sched_getaffinity(0))
HEADINGS = (
    *("games", "clicks/s", "endings/s", "pictures %", "p99 wait", "shows late", "shared calls/s", "429s"),
    *("loop", "threads", "helpers", "driver"),
)


class Step(NamedTuple):
    """The figures at one number of games. Times are in ms, and the last four are cores."""

    games: int
    clicks: int
    endings: float
    pictures: int
    wait: int
    lateness: int
    calls: float
    refused: int
    loop: float
    threads: float
    helpers: float
    driver: float

    @property
    def carried(self):
        return max(self.wait, self.lateness) <= MOST_WAIT_MS and self.pictures >= LEAST_PICTURES_PERCENT

    @property
    def shares(self):
        """The share of each resource that was in use."""
        process = self.loop + self.threads
        return {
            "the token's rate limit": self.calls / SHARED_RATE,
            "the bot's process": process,  # Python's threads take turns, so one core is nearly all.
            f"the {CORES} cores, shared with the driver": (process + self.helpers + self.driver) / CORES,
            "the driver's process": self.driver,
        }

    @property
    def bottleneck(self):
        resource, share = max(self.shares.items(), key=lambda item: item[1])
        use = f"{resource}, at {share:.0%}"
        return use if share >= FULL else f"bursts of work or a busy machine; the fullest on average was {use}"

    @property
    def next_games(self):
        """A long step while there is room to spare, and a tenth more near the limit."""
        room = SAFE / max(*self.shares.values(), self.wait / MOST_WAIT_MS)
        return self.games + max(round(self.games * (min(max(room, LEAST_GROWTH), MOST_GROWTH) - 1)), 1)


def export_baseline(folder):
    """Unpack the baseline's source from git's history."""
    archive = Path(folder, "source.zip")
    command = "git", "archive", "--output", archive, BASELINE, "bot", "cogs", "data"
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)
    if done.returncode:
        raise LookupError(
            f"This scenario needs a clone whose history has commit {BASELINE}. In a shallow one, run"
            f" `git fetch --unshallow`. Git said: {done.stderr.strip()}"
        )
    shutil.unpack_archive(archive, folder)


def unchecked(_message):
    """Stand in for the fake's check of sizes, which takes a tenth of the driver's CPU. Other scenarios keep it."""
    return []


async def measure(fake, bot, stopwatch, games):
    stopwatch.reset()
    first_call, first_click = len(fake.calls), len(fake.answers)
    began, before, driver = time.monotonic(), bot.meters(), time.process_time()
    await asyncio.sleep(STEP_SECONDS)
    seconds = time.monotonic() - began
    return Step(
        games=games,
        clicks=round((len(fake.answers) - first_click) / seconds),
        endings=len(stopwatch.finales) / seconds,
        pictures=round(100 * stopwatch.share_with_pictures()),
        wait=round(1000 * percentile(stopwatch.waits + stopwatch.unfinished() or [0], 99)),
        # Most of a show's steps last one beat.
        lateness=round(1000 * max(statistics.median(stopwatch.gaps or [seconds]) - Settings.beat_seconds, 0)),
        calls=len(fake.channel_calls(first_call)) / seconds,
        refused=sum(call.status == 429 for call in fake.calls[first_call:]),
        driver=(time.process_time() - driver) / seconds,
        **{part: (spent - before[part]) / seconds for part, spent in bot.meters().items()},
    )


async def climb(report, games, most, **environment):
    """Add games until a step fails twice running, since opening tables is itself a burst. Return the most carried."""
    steps = []
    async with rig(report, **environment) as (fake, bot), asyncio.TaskGroup() as group:
        await asyncio.sleep(2.5)  # discord.py is ready two seconds after its last server.
        await bot.idle()  # The baseline has card art to upload.
        fake.rate_limits = RateLimits()
        stopwatch = Stopwatch(fake)
        play = MixedPlay(fake, group, stopwatch)
        while games <= most and (len(steps) < 2 or steps[-1].carried or steps[-2].carried):
            await play.grow_to(games)
            await asyncio.sleep(SETTLE_SECONDS)
            steps.append(step := await measure(fake, bot, stopwatch, games))
            games = step.next_games if step.carried else games
        play.stop()
    report.table(HEADINGS, steps)
    kinds = Counter(call.kind for call in fake.channel_calls())
    rates = (f"{kind} {100 * count / len(fake.answers):.1f}" for kind, count in kinds.most_common())
    report.note(f"Shared calls for every 100 clicks: {', '.join(rates) or 'none'}.")
    report.note("No step was too many." if step.carried else f"{step.games:,} games ran into {step.bottleneck}.")
    return max((step.games for step in steps if step.carried), default=0)


async def capacity(report, scale, **environment):
    """Return the most games that a bot carries. If the first step is too many, start again with half."""
    first, most = (max(round(games * scale), len(RULESETS)) for games in (FIRST_GAMES, MOST_GAMES))
    while not (games := await climb(report, first, most, **environment)):
        first //= 2
        assert first >= len(RULESETS), "the bot did not carry even a few games"
    return games


async def run(report, scale):
    report.note(f"As many tables of each of {len(RULESETS)} rulesets, with a move about every {FAST_PLAY_SECONDS} s.")
    report.note("A table whose game ends begins another. The fake enforces 50 calls a second in all, and five of a")
    report.note(f"kind in five seconds for each channel. A step is measured for {STEP_SECONDS} s. It is carried if the")
    report.note(f"p99 wait for a board is within {MOST_WAIT_MS:,} ms, shows keep time, and finales have pictures.")
    report.note("The last columns are cores: the bot's event loop, other threads and helper processes, and the driver.")
    with TemporaryDirectory(prefix="jester-baseline-") as folder, mock.patch.object(limits, "problems", unchecked):
        export_baseline(folder)
        report.note(f"\nCommit {BASELINE}:")
        baseline = await capacity(report, scale, PYTHONPATH=folder)
        report.note("\nThis code:")
        present = await capacity(report, scale)
    report.comparison("games carried at once, with pictures", present, BASELINE, baseline, least=LEAST_RATIO)
