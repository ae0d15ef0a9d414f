"""1,000 spectators press Watch on one game that other channels follow, and its players' clicks stay quick."""

import asyncio
import random
import re
import statistics

from cogs.follow.service import MOST_FOLLOWERS
from tests.harness.autoplay import take_turn
from tests.load.players import HARMLESS_DECK, asking, board_of, open_table, playing
from tests.load.report import percentile
from tests.load.rig import UNPACED, rig, together

SPECTATORS, SEATS, ARRIVAL_SECONDS, REFRESH_SECONDS = 1000, 6, 5, 5
MOVES_BEFORE, ALONE_SECONDS, GAP_SECONDS = 50, 4, 0.03
PATIENCE_SECONDS, MOST_P99 = 25, 100


async def spectate(channel, member, rng):
    """Press Watch at a random moment, and Refresh later. Give the milliseconds that each took to answer, or None."""
    await asyncio.sleep(rng.uniform(0, ARRIVAL_SECONDS))
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            opened = await member.press(await channel.fake.shown(channel, lambda: board_of(channel)), "Watch")
            card = await channel.fake.until(lambda: opened.panel)  # After a deferral, it is a message of its own.
            assert "%" in card.text, f"the card has no chances: {card!r}"
            await asyncio.sleep(REFRESH_SECONDS)
            refreshed = await member.press(card, "Refresh")
    except TimeoutError:  # The bot drops a press that it reads after Discord's three seconds.
        return None
    return 1000 * opened.seconds, 1000 * refreshed.seconds


async def run(report, scale):
    rng = random.Random(1)
    async with rig(report, script="unpaced.py", JESTER_TURN_SECONDS=600) as (fake, bot):
        channel = fake.guild().channel()
        crowd = [fake.member(f"Spectator {nth}") for nth in range(max(round(SPECTATORS * scale), 1))]
        followers = [channel.guild.channel() for _ in range(MOST_FOLLOWERS)]
        for follower in followers:
            await fake.moderator().slash(follower, "game follow", channel=channel)
        await open_table(channel, seats=SEATS, deck=HARMLESS_DECK)
        for _ in range(MOVES_BEFORE):
            await take_turn(await fake.shown(channel, lambda: asking(channel)), rng)
        report.note(f"{UNPACED}. One Munchkin table of {SEATS}, mid-game, which {len(followers)} channels follow.")
        report.note(f"{len(crowd):,} press Watch within {ARRIVAL_SECONDS} s, and Refresh {REFRESH_SECONDS} s later.")
        async with playing([channel], GAP_SECONDS) as (alone, _):
            await asyncio.sleep(ALONE_SECONDS)
        report.figure("players' p99 response before they come", percentile(alone, 99), "ms")
        cpu = bot.cpu
        async with playing([channel], GAP_SECONDS) as (responses, _):
            pairs = await together(spectate(channel, member, rng) for member in crowd)
        waits = [wait for pair in filter(None, pairs) for wait in pair]
        with_chances = sum(bool(re.search("Favourite:|Too close to call", one.text)) for one in followers)
        report.figure("following channels that show the chances", with_chances, least=len(followers))
        report.figure("spectators left unanswered", pairs.count(None), most=0)
        report.figure("CPU a press or a move", 1000 * (bot.cpu - cpu) / (len(waits) + len(responses)), "ms")
        report.figure("spectators' median response", statistics.median(waits), "ms")
        report.figure("spectators' p99 response", percentile(waits, 99), "ms")
        report.figure("players' median response", statistics.median(responses), "ms")
        report.figure(f"players' p99 response of {len(responses):,}", percentile(responses, 99), "ms", most=MOST_P99)
