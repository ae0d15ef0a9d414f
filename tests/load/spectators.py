"""1,000 spectators press Watch on one game, and its players' clicks stay quick. Channels follow another meanwhile."""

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
FOLLOWED_GAP_SECONDS = 2
"""A mirror has chances only while it keeps up, and it posts a chapter every second or two."""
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


async def followed_table(fake):
    """Start a game that channels follow. Return its channel, and a growing set of those that have shown chances."""
    source, *followers = [fake.channel() for _ in range(1 + MOST_FOLLOWERS)]
    for follower in followers:
        await fake.moderator().slash(follower, "game follow", channel=source)
    with_chances = set()

    def changed(message):
        if message.channel in followers and re.search("Favourite:|Too close to call", message.text):
            with_chances.add(message.channel)

    fake.watchers.append(changed)
    await open_table(source, seats=SEATS, deck=HARMLESS_DECK)
    return source, with_chances


async def run(report, scale):
    rng = random.Random(1)
    async with rig(report, script="unpaced.py", JESTER_TURN_SECONDS=600) as (fake, bot):
        channel = fake.guild().channel()
        crowd = [fake.member(f"Spectator {nth}") for nth in range(max(round(SPECTATORS * scale), 1))]
        await open_table(channel, seats=SEATS, deck=HARMLESS_DECK)
        for _ in range(MOVES_BEFORE):
            await take_turn(await fake.shown(channel, lambda: asking(channel)), rng)
        report.note(f"{UNPACED}. One Munchkin table of {SEATS}, well into a game that nobody has watched yet.")
        report.note(f"{len(crowd):,} press Watch within {ARRIVAL_SECONDS} s, and Refresh {REFRESH_SECONDS} s later.")
        async with playing([channel], GAP_SECONDS) as (alone, _):
            await asyncio.sleep(ALONE_SECONDS)
        report.figure("players' p99 response before they come", percentile(alone, 99), "ms")
        followed, with_chances = await followed_table(fake)
        cpu = bot.cpu
        async with playing([channel], GAP_SECONDS) as (responses, _), playing([followed], FOLLOWED_GAP_SECONDS):
            pairs = await together(spectate(channel, member, rng) for member in crowd)
        waits = [wait for pair in filter(None, pairs) for wait in pair]
        report.figure("following channels that showed the chances", len(with_chances), least=MOST_FOLLOWERS)
        report.figure("spectators left unanswered", pairs.count(None), most=0)
        report.figure("CPU a press or a move", 1000 * (bot.cpu - cpu) / (len(waits) + len(responses)), "ms")
        report.figure("spectators' median response", statistics.median(waits), "ms")
        report.figure("spectators' p99 response", percentile(waits, 99), "ms")
        report.figure("players' median response", statistics.median(responses), "ms")
        report.figure(f"players' p99 response of {len(responses):,}", percentile(responses, 99), "ms", most=MOST_P99)
