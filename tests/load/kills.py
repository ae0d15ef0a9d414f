"""Through 1,000 kills at random moments, nothing is lost, doubled or stuck."""

import asyncio

from tests.kills.run import campaigns

KILLS = 1000


async def run(report, scale):
    outcome = await asyncio.to_thread(campaigns, kills=max(round(KILLS * scale), 1), seed=1)
    for name, count in sorted(outcome.reached.items()):
        report.figure(name, count)
    for fault in outcome.faults:
        report.note(fault)
    report.headline(f"lost, doubled or stuck in {outcome.kills:,} kills", len(outcome.faults), most=0)
