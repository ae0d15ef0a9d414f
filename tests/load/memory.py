"""Nothing leaks over 10,000 finished games, with members and servers coming and going."""

import asyncio
import gc
import itertools
import json
import random
import signal
import sqlite3
import statistics
from collections import Counter
from contextlib import closing
from typing import NamedTuple

from tests.load.players import DEADLY_DECK, RULESETS, open_table, play_out
from tests.load.probed import CENSUS, Clock
from tests.load.rig import UNPACED, rig, together

GAMES, SAMPLES, WARM_SAMPLES = 10_000, 20, 8
SERVERS_AT_ONCE, GAMES_A_SERVER = 25, 10
ORDINARY_EVERY, STOPPED_EVERY, PICTURES_EVERY = 499, 20, 100
TOURNAMENT_EVERY, RIVAL_EVERY = 20, 5
MOST_BLOCKS_A_GAME, LEAST_SETTLED_PERCENT = 0.25, 80
MOST_GROWTH_MIB = 15
"""A coarse guard for what blocks do not show, such as images and helpers. The allocator alone moves it by several."""


class Sample(NamedTuple):
    blocks: int
    kinds: Counter
    resident: float
    helpers: float


async def one_game(channel, nth):
    """Play a game with new members. Most are as short as a game can be."""
    earlier = channel.finale
    if nth % ORDINARY_EVERY == 0:
        await open_table(channel, [*RULESETS][nth // ORDINARY_EVERY % len(RULESETS)])
    elif nth % STOPPED_EVERY == 0:
        host = await open_table(channel, "Munchkin Backstab")
        await host.confirm(channel, "game stop")
    elif nth % TOURNAMENT_EVERY == 1:
        await open_table(channel, "Tournament", 2, per_bracket=1, pace="instant")
    else:
        await open_table(channel, seats=1 if nth % RIVAL_EVERY else 2, deck=DEADLY_DECK)
    await play_out(channel, random.Random(nth), earlier=earlier)


async def first_game(channel, ruleset):
    """Play a whole game with its pictures, so that what a ruleset loads once is not taken for growth."""
    await open_table(channel, ruleset)
    await play_out(channel, random.Random(0))


async def play(fake, numbers):
    """Play these games in servers that invite the bot, play a few and remove it. Then have the fake forget them."""
    visits = iter(range(0, len(numbers), GAMES_A_SERVER))

    async def visit():
        for first in visits:
            guild = fake.guild()
            channel = guild.channel()
            if len(fake.guilds) % PICTURES_EVERY:
                channel.deny("attach_files")
            for nth in numbers[first : first + GAMES_A_SERVER]:
                await one_game(channel, nth)
            guild.kick_bot()
            guild.channels.clear()

    await together(visit() for _ in range(SERVERS_AT_ONCE))
    await asyncio.sleep(0.1)
    for kept in (fake.calls, fake.answers, fake.files, fake.channels, fake.users, fake.clicked_at):
        kept.clear()
    gc.collect()


async def census(bot, clock):
    """Let whatever is kept for a time expire. Return the bot's live blocks, and its objects by type."""
    await bot.idle()
    clock.skip()
    bot.child.send_signal(signal.SIGUSR1)
    await bot.idle()
    bot.child.send_signal(signal.SIGUSR2)
    path = bot.folder / CENSUS
    await bot.fake.until(path.exists)
    counts = json.loads(path.read_text())
    path.unlink()
    return Sample(counts["blocks"], Counter(counts["kinds"]), bot.resident, bot.helpers_resident)


def slope(values):
    """Return the median slope between any two of evenly spaced values, which one table's resizing does not sway."""
    pairs = itertools.combinations(enumerate(values), 2)
    return statistics.median((later - earlier) / (end - start) for (start, earlier), (end, later) in pairs)


async def run(report, scale):
    batch = max(round(GAMES * scale / SAMPLES), 1)
    games = SAMPLES * batch
    report.note(f"{UNPACED}, and beats take no time. Every game has new members.")
    report.note(
        f"Most are one-round Munchkin. 1 in {TOURNAMENT_EVERY} is a small tournament, 1 in {STOPPED_EVERY} is a"
        f" stopped Backstab,\n1 in {ORDINARY_EVERY} is full length, and 1 in {PICTURES_EVERY} has pictures."
    )
    report.note(f"Every {batch:,} games the bot skips an hour, empties its bounded caches, collects its garbage and")
    report.note("counts Python's live blocks. A leak of one small object a game would add one block a game.")
    clock = Clock()
    samples = []
    async with rig(report, script="probed.py", JESTER_BEAT_SECONDS=0) as (fake, bot):
        fake.now = clock.now
        await together(first_game(fake.guild().channel(), ruleset) for ruleset in RULESETS)
        for first in range(0, games, batch):
            await play(fake, range(first, first + batch))
            samples.append(await census(bot, clock))
        await bot.terminate()
        with closing(sqlite3.connect(bot.database)) as database:
            (settled,) = database.execute("SELECT count(DISTINCT session_id) FROM league_results").fetchone()
    rows = [(f"{nth * batch:,}", one.blocks, one.resident, one.helpers) for nth, one in enumerate(samples, 1)]
    report.table(("games", "live blocks", "resident MiB", "helpers' MiB"), rows[1::2])
    later = samples[WARM_SAMPLES - 1 :]
    grown = (later[-1].kinds - later[0].kinds).most_common(5)
    report.note(f"After the first {WARM_SAMPLES * batch:,} games:")
    report.note("the objects that grew most: " + (", ".join(f"{kind} +{count:,}" for kind, count in grown) or "none"))
    leak = slope([one.blocks for one in later]) / batch
    report.headline(f"memory over {games:,} games: blocks kept a game", leak, most=MOST_BLOCKS_A_GAME)
    growth = slope([one.resident + one.helpers for one in later]) * (len(later) - 1)
    report.figure("growth of resident memory, with helpers", growth, "MiB", most=MOST_GROWTH_MIB)
    report.figure("games that updated a league", 100 * settled / games, "%", least=LEAST_SETTLED_PERCENT)
