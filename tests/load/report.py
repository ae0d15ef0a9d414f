"""Prints each figure beside its limit, and remembers the misses."""

import math
import os
import platform
import re
import sqlite3
import tempfile
import textwrap
from pathlib import Path

MISSED = "MISSED"


def percentile(values, percent):
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def shown(value):
    return value if isinstance(value, str) else f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"


def judged(value, most, least):
    """Return a figure's limit in words, and whether it is met. Both are empty if it has no limit."""
    if most is not None:
        return f"at most {most:,}", "ok" if value <= most else MISSED
    if least is not None:
        return f"at least {least:,}", "ok" if value >= least else MISSED
    return "", ""


def hardware():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    mounts = {Path(line.split()[1]): line.split()[2] for line in Path("/proc/mounts").read_text().splitlines()}
    folder = Path(tempfile.gettempdir()).resolve()
    disk = next((mounts[one] for one in (folder, *folder.parents) if one in mounts), "an unknown file system")
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, {memory:.0f} GiB,"
        f" load {os.getloadavg()[0]:.1f}\nLinux {platform.release()}, Python {platform.python_version()},"
        f" SQLite {sqlite3.sqlite_version} on {disk} (set TMPDIR to move the databases)"
    )


def others_cpu():
    """Give the CPU seconds so far of all but this process and its ended children, with those that a host withheld."""
    user, nice, system, _, _, interrupts, soft, stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    return (user + nice + system + interrupts + soft + stolen) / os.sysconf("SC_CLK_TCK") - sum(os.times()[:4])


class Report:
    def __init__(self):
        self.misses = []
        self._headlines = []
        self._scenario = ""

    def say(self, text):
        print(text, flush=True)  # noqa: T201

    def begin(self, scenario, claim):
        self._scenario = scenario
        self.say(f"\n{scenario}: {claim}")

    def note(self, text):
        self.say(textwrap.indent(text, "  "))

    def fail(self, why):
        self.misses.append(f"{self._scenario} did not run properly")
        self.note(f"FAILED: {why}")

    def figure(self, name, value, unit="", *, most=None, least=None):
        limit, verdict = judged(value, most, least)
        if verdict == MISSED:
            self.misses.append(f"{self._scenario}, {name}")
        self.note(f"{name:64}{shown(value):>10} {unit:7}{limit:16}{verdict}".rstrip())

    def headline(self, name, value, *, most=None, least=None):
        """Report a figure that the closing summary repeats."""
        self.figure(name, value, most=most, least=least)
        self._headlines.append((name, shown(value), "", "", *judged(value, most, least)))

    def comparison(self, name, ours, yardstick, theirs, *, most=None, least=None):
        """Report a ratio, which the closing summary repeats with both of its terms."""
        self.figure(f"{name}, against {yardstick}", ours / theirs, "times", most=most, least=least)
        terms = shown(ours), f"{yardstick}: {shown(theirs)}", f"{ours / theirs:.2f}×"
        self._headlines.append((name, *terms, *judged(ours / theirs, most, least)))

    def summarise(self):
        if self._headlines:
            self.say("\nSummary")
            self.table(("", "Jester", "beside", "ratio", "limit", ""), self._headlines)

    def table(self, headings, rows):
        lines = [headings, *([shown(value) for value in row] for row in rows)]
        first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        for name, *cells in lines:
            self.note("   ".join([name.ljust(first), *map(str.rjust, cells, widths)]))

    def growth(self, name, before, after, unit, *, most=None):
        self.figure(f"{name}: {before:.2f} to {after:.2f} {unit}", after / before, "times", most=most)
