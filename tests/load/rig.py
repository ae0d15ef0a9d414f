"""A fake Discord for long runs, and the bot's process with its meters."""

import asyncio
import gc
import os
import re
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.chat.transport.rate_limit import RateLimiter
from bot.client import CALLS_PER_SECOND
from tests.harness.process import BotProcess, errors_in
from tests.harness.server import FakeDiscord

UNPACED = "The limit on channel calls a second is lifted"
LONGEST_POLL_SECONDS = 0.1
IDLE_SECONDS, IDLE_CORES = 0.2, 0.02
SHARED_RATE = CALLS_PER_SECOND / RateLimiter.WINDOW


def family(pid):
    """List a process and its living descendants."""
    children = [int(word) for tasks in Path(f"/proc/{pid}/task").glob("*/children") for word in _words(tasks)]
    return [pid, *(one for child in children for one in family(child))]


def _words(path):
    try:
        return path.read_text().split()
    except (FileNotFoundError, ProcessLookupError):  # The thread or process has just ended.
        return []


def cpu_of(pid):
    """Return the CPU seconds of a process's threads, from the clock that clock_getcpuclockid(3) would name."""
    return time.clock_gettime(~pid << 3 | 2)


def _cpu_of_ended_children(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _resident(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


class Bot(BotProcess):
    @property
    def database(self):
        return self.environment["JESTER_DATABASE"]

    @property
    def cpu(self):
        """The CPU seconds of the bot and of its helper processes, living or ended."""
        return sum(cpu_of(pid) + _cpu_of_ended_children(pid) for pid in family(self.child.pid))

    def meters(self):
        """Return its CPU seconds by where they were spent."""
        loop = int(Path(f"/proc/{self.child.pid}/schedstat").read_text().split()[0]) / 1e9
        process = cpu_of(self.child.pid)
        return {"loop": loop, "threads": process - loop, "helpers": self.cpu - process}

    async def idle(self):
        """Wait until it has done the work that was queued, such as pictures."""
        async with asyncio.timeout(self.fake.patience):
            while True:
                before = self.cpu
                await asyncio.sleep(IDLE_SECONDS)
                if self.cpu - before < IDLE_CORES * IDLE_SECONDS:
                    return

    @property
    def resident(self):
        """The resident memory of its own process, in MiB."""
        return _resident(self.child.pid)

    @property
    def helpers_resident(self):
        """The resident memory of its helper processes, in MiB."""
        return sum(map(_resident, family(self.child.pid)[1:]))

    @property
    def peak(self):
        """The most resident memory so far, in MiB."""
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.child.pid}/status").read_text())[1]) / 1024


class Rig(FakeDiscord):
    """Wakes a waiting player when their channel changes, so that the driver spends no CPU on polling."""

    def __init__(self):
        super().__init__(keep_bodies=False)
        self.patience = 60.0
        self.uploads, self.clicked_at, self._changes = Counter(), {}, {}
        self.watchers.append(self._changed)

    def _changed(self, message):
        if event := self._changes.pop(message.channel, None):
            event.set()

    async def shown(self, channel, condition):
        """Wait until a change in the channel makes `condition()` true, and give its value."""
        while not (value := condition()):
            await self._changes.setdefault(channel, asyncio.Event()).wait()
        return value

    async def wait_for(self, answer):
        self.clicked_at[answer.channel] = answer._sent_at
        # Before Python 3.12, asyncio.wait_for can swallow a cancellation, and a player would then never stop.
        async with asyncio.timeout(self.patience):
            await answer._acknowledged.wait()
        await self.until(lambda: answer.complete)

    async def until(self, condition, seconds=None):
        """Look less often the longer it takes. A crowd that polled would take the CPU from a bot that is behind."""
        pause = 0.003
        async with asyncio.timeout(seconds or self.patience):
            while not (value := condition()):
                await asyncio.sleep(pause)
                pause = min(1.5 * pause, LONGEST_POLL_SECONDS)
        return value

    def file(self, name, data, *, served=True):
        if name.endswith(".png"):
            self.uploads[re.match("[a-z]*", name)[0]] += 1
        return super().file(name, data, served=served)

    def channel_calls(self, since=0):
        """List the calls that count against Discord's global limit. Those made with an interaction's token do not."""
        return [call for call in self.calls[since:] if call.path.startswith("/channels/")]


@asynccontextmanager
async def rig(report, *, script=None, **environment):
    """Yield a fake Discord and a running bot, which is `jester` or else a script from this folder.

    The driver's garbage collector is off, so that its pauses are in no latency.
    """
    collecting = gc.isenabled()
    gc.collect()
    gc.disable()
    try:
        with TemporaryDirectory(prefix="jester-bench-") as folder:
            async with Rig() as fake:
                bot = Bot(fake, folder, **environment)
                if script:
                    bot.command = sys.executable, Path(__file__).with_name(script)
                async with bot:
                    try:
                        yield fake, bot
                    finally:
                        if faults := [*fake.mistakes, *errors_in(bot.log)]:
                            report.fail(f"{len(faults)} errors or refused calls, beginning with {faults[0]}")
    finally:
        if collecting:
            gc.enable()


async def together(coroutines):
    """Run them all, and give their results. If one fails, none is left running."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(one) for one in coroutines]
    return [task.result() for task in tasks]


@asynccontextmanager
async def meanwhile(coroutines):
    """Run them until the block ends."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(one) for one in coroutines]
        yield
        for task in tasks:
            task.cancel()
