"""Runs the benchmark's scenarios, and fails if any figure misses its limit. It needs Linux, for /proc."""

import argparse
import asyncio
import signal
import time
import traceback

import uvloop

from tests.load import (
    capacity,
    clicks,
    competition,
    crowd,
    engines,
    kills,
    league,
    memory,
    pictures,
    quests,
    renown,
    rulesets,
    samples,
    simulate,
    spectators,
    startup,
    whole_games,
)
from tests.load.report import Report, hardware, others_cpu

HEADLINES = whole_games, capacity, crowd, memory
ENGINE = engines, rulesets, startup, clicks, pictures, simulate, samples
FEATURES = spectators, competition, league, quests, renown
SCENARIOS = {one.__name__.rpartition(".")[2]: one for one in (*HEADLINES, *ENGINE, *FEATURES, kills)}
MOST_SECONDS, QUIET_CORES = 1800, 0.3


async def run(names, scale):
    # Cancelling unwinds the scenario, which stops its bot and removes its files.
    for number in (signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, asyncio.current_task().cancel)
    report, launched = Report(), time.monotonic()
    report.say(hardware())
    if scale != 1:
        report.say(f"At scale {scale:g}. The limits are meant for scale 1.")
    for name in names:
        report.begin(name, SCENARIOS[name].__doc__.partition("\n")[0])
        began, others = time.monotonic(), others_cpu()
        try:
            async with asyncio.timeout(MOST_SECONDS * max(scale, 1)):
                await SCENARIOS[name].run(report, scale)
        except Exception:
            report.fail(traceback.format_exc())
        seconds = time.monotonic() - began
        cores = max(others_cpu() - others, 0) / seconds
        warning = " That is too much for these times to be trusted." if cores > QUIET_CORES else ""
        report.note(f"Took {seconds:.0f} s, while other work used {cores:.1f} cores.{warning}")
    report.summarise()
    verdict = "Missed: " + "; ".join(report.misses) if report.misses else "Every limit is met"
    report.say(f"\n{verdict}. Took {time.monotonic() - launched:.0f} s in all.")
    return int(bool(report.misses))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.load", description=__doc__)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"{', '.join(SCENARIOS)} (default: all)")
    parser.add_argument("--scale", type=float, default=1, help="multiply the sizes, such as by 0.05 for a quick try")
    parser.add_argument("--skip", action="append", default=[], metavar="SCENARIO", help="leave one out, such as kills")
    given = parser.parse_args()
    if unknown := [name for name in given.scenarios + given.skip if name not in SCENARIOS]:
        parser.error(f"{unknown[0]} is not a scenario; choose from {', '.join(SCENARIOS)}")
    if not 0 < given.scale <= 10:
        parser.error("--scale must be above 0 and at most 10")
    names = [name for name in given.scenarios or SCENARIOS if name not in given.skip]
    try:
        return uvloop.run(run(names, given.scale))  # The driver shares the bot's cores.
    except (KeyboardInterrupt, asyncio.CancelledError):
        return 130


if __name__ == "__main__":
    raise SystemExit(main())
