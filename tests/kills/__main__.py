"""Kill the bot at random moments of play, then check that nothing was lost, doubled or left stuck."""

import argparse
import asyncio
import random
import re
import shutil
import time
from collections import Counter
from pathlib import Path
from tempfile import mkdtemp

from bot.store.database import Database
from cogs.league.boards import record_board
from tests.kills import audit
from tests.kills.campaign import Campaign, CampaignError
from tests.kills.players import Discord

MOST_FAULTS_SHOWN = 40


def say(*lines):
    print(*lines, sep="\n", flush=True)  # noqa: T201


def show(title, counts):
    say(f"{title}: {sum(counts.values())}")
    for name, count in sorted(counts.items()):
        say(f"  {count:7}  {name}")


async def run(kills, seed, folder):
    """Give the faults that were found."""
    began, found = time.monotonic(), []
    async with Discord() as fake:
        campaign = Campaign(fake, folder, random.Random(seed))
        try:
            for nth in range(1, kills + 1):
                await campaign.kill_once()
                if nth % 25 == 0:
                    say(f"{nth} kills after {time.monotonic() - began:.0f} s")
            await campaign.finish()
        except* CampaignError as errors:
            found += map(str, errors.exceptions)
    ledger = campaign.ledger
    async with Database(str(folder / "jester.db")) as database:
        sessions = await audit.stored_sessions(database)
        found += await audit.faults(database, sessions, ledger)
    show("Kills", campaign.moments)
    show("Finished games", Counter(record_board(one.mode) for one in sessions if one.status == "finished"))
    show("Calls", ledger.calls)
    counts = ledger.sent, ledger.made, ledger.refused
    sent, made, refused = (sum(moves.total() for moves in one.values()) for one in counts)
    show("Moves", {"acknowledged": made, "refused": refused, "left in doubt": sent - made - refused})
    errors = re.findall(r"^\S+ \S+ (?:ERROR|CRITICAL) .*", (folder / "jester.log").read_text(), re.MULTILINE)
    return [*found, *fake.mistakes, *errors]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=1000, help="how many times to kill the bot (default: 1000)")
    parser.add_argument("--seed", type=int, default=1, help="seeds the members' choices and the kills (default: 1)")
    arguments = parser.parse_args()
    if arguments.kills < 1:
        parser.error("--kills must be at least 1")
    began, folder = time.monotonic(), Path(mkdtemp(prefix="jester-kills-"))
    found = asyncio.run(run(arguments.kills, arguments.seed, folder))
    say(f"Faults: {len(found)}, with seed {arguments.seed}, in {time.monotonic() - began:.0f} s")
    if found:
        say(*found[:MOST_FAULTS_SHOWN], f"The database and the bot's log are in {folder}")
    else:
        shutil.rmtree(folder)
    return bool(found)


if __name__ == "__main__":
    raise SystemExit(main())
