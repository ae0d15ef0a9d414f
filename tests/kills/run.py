"""Runs campaigns side by side, audits each, and adds up what they found."""

import asyncio
import multiprocessing
import random
import shutil
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp

from bot.store.database import Database
from cogs.league.boards import record_board
from tests.harness.process import errors_in
from tests.kills import audit
from tests.kills.campaign import Campaign, CampaignError
from tests.kills.players import Discord

SIDE_BY_SIDE = 2


@dataclass
class Report:
    """The faults that were found, and counts: of kills by where they fell, and of each feature that was `reached`."""

    faults: list = field(default_factory=list)
    moments: Counter = field(default_factory=Counter)
    reached: Counter = field(default_factory=Counter)
    games: Counter = field(default_factory=Counter)
    calls: Counter = field(default_factory=Counter)
    moves: Counter = field(default_factory=Counter)
    seconds: float = 0

    @property
    def kills(self):
        return self.moments.total()


def say(*lines):
    print(*lines, sep="\n", flush=True)  # noqa: T201


def campaigns(kills=1000, seed=1, side_by_side=SIDE_BY_SIDE):
    """Share the kills among campaigns, each with a process, a fake Discord and a database, and return one report."""
    began, total = time.monotonic(), Report()
    shares = Counter(f"{seed}.{nth % side_by_side + 1}" for nth in range(kills))
    with ProcessPoolExecutor(len(shares), multiprocessing.get_context("spawn")) as pool:
        for report in pool.map(_campaign, shares.values(), shares):
            total.faults += report.faults
            for name in ("moments", "reached", "games", "calls", "moves"):
                getattr(total, name).update(getattr(report, name))
    total.faults += [f"never reached: {name}" for name, count in total.reached.items() if not count]
    total.seconds = time.monotonic() - began
    return total


def _campaign(kills, seed):
    folder = Path(mkdtemp(prefix="jester-kills-"))
    report = asyncio.run(_play(kills, seed, folder))
    if report.faults:
        say(f"Campaign {seed} found faults. Its database and the bot's log are in {folder}")
    else:
        shutil.rmtree(folder)
    return report


async def _play(kills, seed, folder):
    began, stopped = time.monotonic(), []
    async with Discord() as fake:
        campaign = Campaign(fake, folder, random.Random(seed))
        try:
            for nth in range(1, kills + 1):
                await campaign.kill_once()
                if nth % 50 == 0 or nth == kills:
                    say(f"Campaign {seed}: {nth} kills after {time.monotonic() - began:.0f} s")
            await campaign.finish()
        except* CampaignError as errors:
            stopped += map(str, errors.exceptions)
    report = await _audit(campaign)
    report.faults[:0] = stopped
    return report


async def _audit(campaign):
    ledger, folder = campaign.ledger, campaign.folder
    report = Report(moments=campaign.moments, calls=ledger.calls)
    async with Database(str(folder / "jester.db")) as database:
        sessions = await audit.stored_sessions(database)
        report.faults += await audit.faults(database, sessions, ledger)
    for party in campaign.parties:
        own = [one for one in sessions if campaign.fake.channels[one.channel_id] in party.places]
        found, reached = party.audit(own, ledger)
        report.faults += found
        report.reached.update(reached)
        for place in party.places:
            report.faults += [f"{fault}, in {place}" for fault in audit.messages(place, party.told_in(place, own))]
    report.faults += [*campaign.fake.mistakes, *errors_in((folder / "jester.log").read_text())]
    report.games.update(record_board(one.mode) for one in sessions if one.status == "finished")
    counts = ledger.sent, ledger.made, ledger.refused
    sent, made, refused = (sum(moves.total() for moves in one.values()) for one in counts)
    report.moves.update({"acknowledged": made, "refused": refused, "left in doubt": sent - made - refused})
    return report
