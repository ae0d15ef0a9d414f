"""`jester simulate munchkin --games` plays at least 250 games a second on one core."""

import asyncio
import json
import os
import time
from subprocess import PIPE

from tests.harness.process import JESTER

GAMES, FEWEST_GAMES, LEAST_RATE = 5_000, 2_000, 250


async def run(report, scale):
    games, began = max(round(GAMES * scale), FEWEST_GAMES), time.monotonic()
    arguments = "simulate", "munchkin", "--games", str(games), "--seed", "bench", "--json"
    child = await asyncio.create_subprocess_exec(JESTER, *arguments, stdout=PIPE, stderr=PIPE)
    try:
        os.sched_setaffinity(child.pid, {max(os.sched_getaffinity(0))})
        output, errors = await child.communicate()
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    seconds = time.monotonic() - began
    assert child.returncode == 0, errors.decode()
    assert json.loads(output)["games"] == games
    report.figure(f"{games:,} games, pinned to a core, launch included", games / seconds, "/s", least=LEAST_RATE)
