"""The `jester` command, unpaced, with two signals for the memory scenario.

SIGUSR1 moves its clocks on. SIGUSR2 writes what is alive in it to a file in the working folder.
"""

import asyncio
import gc
import json
import signal
import sys
import time
from collections import Counter
from functools import lru_cache
from pathlib import Path

from bot.cli.main import main
from bot.client import Jester

SKIP_SECONDS = 3600
CENSUS = "census.json"


class Clock:
    """Real time, plus what has been skipped."""

    def __init__(self):
        self._skipped = 0

    def skip(self):
        self._skipped += SKIP_SECONDS

    def now(self):
        return time.time() + self._skipped

    def monotonic(self):
        return time.monotonic() + self._skipped


def empty_bounded_caches(bot):
    cache_type = type(lru_cache(len))
    for one in gc.get_objects():
        if type(one) is cache_type and one.cache_info().maxsize is not None:
            one.cache_clear()
    sys._clear_type_cache()
    bot.http._buckets.clear()  # discord.py drops those that have been idle for five minutes, by the real clock.


def close_idle_connections(bot):
    """aiohttp keeps as many as the busiest moment needed, for 15 seconds of the real clock."""
    idle = bot.http.connector._conns
    while idle:
        for protocol, _ in idle.popitem()[1]:
            protocol.close()


def write_census(bot):
    gc.unfreeze()
    empty_bounded_caches(bot)
    gc.collect()
    blocks = sys.getallocatedblocks()
    kinds = Counter(type(one).__qualname__ for one in gc.get_objects())
    draft = Path(CENSUS).with_suffix(".part")
    draft.write_text(json.dumps({"blocks": blocks, "kinds": kinds}))
    draft.rename(CENSUS)


def probed(initialise):
    def initialise_with_probes(bot, *arguments, **options):
        clock = Clock()
        initialise(bot, *arguments, **options, calls_per_second=1e9, now=clock.now, monotonic=clock.monotonic)

        def skip():
            clock.skip()
            close_idle_connections(bot)
            bot.scheduler.fire_due()

        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, skip)
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR2, write_census, bot)

    return initialise_with_probes


if __name__ == "__main__":
    Jester.__init__ = probed(Jester.__init__)
    raise SystemExit(main())
