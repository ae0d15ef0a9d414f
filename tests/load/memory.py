"""Resident memory is flat over 10,000 finished games, with members and servers coming and going."""

import asyncio
import gc
import random
import sqlite3
import statistics
from contextlib import closing

from tests.load.players import DEADLY_DECK, RULESETS, open_table, play_out
from tests.load.rig import UNPACED, rig, together

GAMES, WARM_UP, SAMPLES = 10_000, 1_000, 20
SERVERS_AT_ONCE, GAMES_A_SERVER = 25, 10
ORDINARY_EVERY, STOPPED_EVERY, PICTURES_EVERY = 499, 20, 100
TOURNAMENT_EVERY, RIVAL_EVERY = 20, 5
WITHOUT_WINDOWS = [ruleset for ruleset in RULESETS if ruleset != "Munchkin Backstab"]
MOST_GROWTH_MIB, LEAST_SETTLED_PERCENT = 5, 80


async def one_game(channel, nth):
    """Play a game with new members. Most are as short as a game can be."""
    earlier = channel.finale
    if nth % ORDINARY_EVERY == 0:
        await open_table(channel, WITHOUT_WINDOWS[nth // ORDINARY_EVERY % len(WITHOUT_WINDOWS)])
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
    for kept in (fake.calls, fake.answers, fake.files, fake.channels, fake.users):
        kept.clear()
    gc.collect()


async def run(report, scale):
    warm, batch = max(round(WARM_UP * scale), 1), max(round(GAMES * scale / SAMPLES), 1)
    report.note(f"{UNPACED}, and beats take no time. Every game has new members.")
    report.note(
        f"Most are one-round Munchkin. 1 in {TOURNAMENT_EVERY} is a small tournament, 1 in {STOPPED_EVERY} is a"
        f" stopped Backstab,\n1 in {ORDINARY_EVERY} is full length, and 1 in {PICTURES_EVERY} has pictures."
    )
    async with rig(report, paced=False, JESTER_BEAT_SECONDS=0) as (fake, bot):
        report.figure("memory at launch", bot.resident, "MiB")
        await together(first_game(fake.guild().channel(), ruleset) for ruleset in WITHOUT_WINDOWS)
        await play(fake, range(warm))
        samples = [bot.resident]
        for first in range(warm, warm + SAMPLES * batch, batch):
            await play(fake, range(first, first + batch))
            samples.append(bot.resident)
        await bot.terminate()
        with closing(sqlite3.connect(bot.database)) as database:
            (settled,) = database.execute("SELECT count(DISTINCT session_id) FROM league_results").fetchone()
    games = SAMPLES * batch
    report.figure(f"memory after {warm:,} games of warm-up", samples[0], "MiB")
    report.figure(f"memory after {games:,} more, in {len(fake.guilds) - 1:,} servers in all", samples[-1], "MiB")
    report.note(f"Every {2 * batch:,} games: " + " ".join(f"{sample:.1f}" for sample in samples[::2]))
    trend = statistics.linear_regression(range(len(samples)), samples).slope * SAMPLES
    report.figure(f"growth over {games:,} games, by least squares", trend, "MiB", most=MOST_GROWTH_MIB)
    report.figure("games that updated a league", 100 * settled / (warm + games), "%", least=LEAST_SETTLED_PERCENT)
