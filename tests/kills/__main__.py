"""Kill the bot at random moments of play, then check that nothing was lost, doubled or left stuck."""

import argparse

from tests.kills.run import SIDE_BY_SIDE, campaigns, say

MOST_FAULTS_SHOWN = 40


def show(title, counts):
    say(title, *(f"  {count:7}  {name}" for name, count in sorted(counts.items())))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=1000, help="how many times to kill the bot (default: 1000)")
    parser.add_argument("--seed", type=int, default=1, help="seeds the members' choices and the kills (default: 1)")
    parser.add_argument("--jobs", type=int, default=SIDE_BY_SIDE, help="campaigns side by side (default: %(default)s)")
    arguments = parser.parse_args()
    if min(arguments.kills, arguments.jobs) < 1:
        parser.error("--kills and --jobs must be at least 1")
    report = campaigns(arguments.kills, arguments.seed, arguments.jobs)
    counted = {"Kills": report.moments, "Finished games": report.games, "Calls": report.calls, "Moves": report.moves}
    for title, counts in counted.items():
        show(f"{title}: {counts.total()}", counts)
    show("Features", report.reached)
    say(f"Faults: {len(report.faults)}, with seed {arguments.seed}, in {report.seconds:.0f} s")
    for fault in report.faults[:MOST_FAULTS_SHOWN]:
        say(fault)
    return bool(report.faults)


if __name__ == "__main__":
    raise SystemExit(main())
