"""The tests that sample seeds or games also pass with their large samples."""

import asyncio
import os
import sys
from pathlib import Path
from subprocess import PIPE, STDOUT

from tests.sampling import LARGE_SAMPLES

ROOT = Path(__file__).parents[2]


async def run(report, _scale):
    command = sys.executable, "-m", "pytest", "-q", "-n", "auto", "-m", "sampling"
    environment = os.environ | {LARGE_SAMPLES: "1"}
    child = await asyncio.create_subprocess_exec(*command, cwd=ROOT, env=environment, stdout=PIPE, stderr=STDOUT)
    try:
        output, _ = await child.communicate()
    finally:
        if child.returncode is None:
            child.terminate()
            await child.wait()
    assert child.returncode == 0, output.decode()
    report.note(output.decode().splitlines()[-1])
