"""A move costs PostgreSQL two round trips, so a distant server slows it by little more than twice the distance."""

import asyncio
import os
import random
import secrets
import statistics
from contextlib import asynccontextmanager

import asyncpg

from tests.harness.autoplay import take_turn
from tests.load.players import DEADLY_DECK, asking, draw, long_tables, open_table, playing
from tests.load.report import percentile
from tests.load.rig import UNPACED, rig
from tests.store.proxy import Proxy

ADDED_MS = 1, 20
TABLES, SEATS, GAP_SECONDS, SECONDS, MOVES = 50, 4, 0.5, 4, 60
MOST_TRIPS = 2
HEADINGS = "", "alone: median", "busy: median", "busy: p99", "busy: CPU"
OPTIONS = {"script": "unpaced.py", "JESTER_TURN_SECONDS": 600, "JESTER_BEAT_SECONDS": 0}


@asynccontextmanager
async def new_database(report, url):
    name, server = f"jester_bench_{secrets.token_hex(6)}", await asyncpg.connect(url)
    try:
        version, fsync = server.get_settings().server_version, await server.fetchval("SHOW fsync")
        report.note(f"PostgreSQL {version} with fsync {fsync}, behind a relay that delays and counts its requests.")
        await server.execute(f"CREATE DATABASE {name}")
        yield f"{url.rpartition('/')[0]}/{name}"
    finally:
        await server.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        await server.close()


async def times(bot, channels, moves):
    """Give the milliseconds of moves made one at a time, and then at all the tables."""
    alone = [await draw(channels[nth % len(channels)]) for nth in range(moves)]
    cpu = bot.cpu
    async with playing(channels, GAP_SECONDS) as (busy, _):
        await asyncio.sleep(SECONDS)
    cpu = 1000 * (bot.cpu - cpu) / len(busy)
    await asyncio.sleep(0.5)  # The moves that were cut short reach their boards.
    return statistics.median(alone), statistics.median(busy), percentile(busy, 99), cpu


async def trips_of_moves(proxy, channel, moves):
    """Give the round trips of each move at a table, from its click to its response, up to the game's end."""
    trips, rng = [], random.Random(1)
    while len(trips) < moves:
        await channel.fake.shown(channel, lambda: channel.finale or asking(channel))
        await asyncio.sleep(0.03)  # What the last move set going is not this one's.
        if channel.finale:
            break
        before = proxy.requests
        await take_turn(asking(channel), rng)
        if made := proxy.requests - before:  # Opening a private panel is not a move.
            trips.append(made)
    return trips


async def count_trips(report, fake, proxy, moves):
    (classic,), backstab, short = await long_tables(fake, 1, SEATS), fake.guild().channel(), fake.guild().channel()
    await open_table(backstab, "Munchkin Backstab")
    for name, channel in (("Classic", classic), ("Backstab", backstab)):
        trips = await trips_of_moves(proxy, channel, moves)
        report.figure(f"round trips a move, {name}: median of {len(trips)}", statistics.median(trips), most=MOST_TRIPS)
        report.figure("  mean, with any lazy write that overlapped", statistics.fmean(trips))
    for _ in range(2):  # The first game prepares the statements that it reads with.
        short = short.guild.channel()
        await open_table(short, deck=DEADLY_DECK)
        *_, last = await trips_of_moves(proxy, short, MOVES)
    report.figure("round trips of a game's last move, which settles the league", last)


async def run(report, scale):
    if not (url := os.environ.get("TEST_POSTGRESQL_URL")):
        report.note("Not measured: this needs TEST_POSTGRESQL_URL, which `make bench` sets if PostgreSQL is installed.")
        return
    tables, moves = max(round(TABLES * scale), 1), max(round(MOVES * scale), 10)
    report.note(f"{UNPACED}. Times are in ms, for Classic Munchkin moves made one at a")
    report.note(f"time (alone), and at {tables} tables that each move about every {GAP_SECONDS} s (busy).")
    async with rig(report, **OPTIONS) as (fake, bot):
        rows = [("SQLite", *await times(bot, await long_tables(fake, tables, SEATS), moves))]
    async with (
        new_database(report, url) as database,
        Proxy(database) as proxy,
        rig(report, JESTER_DATABASE=proxy.url, **OPTIONS) as (fake, bot),
    ):
        channels = await long_tables(fake, tables, SEATS)
        for added in ADDED_MS:
            proxy.delay = added / 1000
            rows.append((f"PostgreSQL + {added} ms", *await times(bot, channels, moves)))
        report.table(HEADINGS, rows)
        proxy.delay = 0
        await count_trips(report, fake, proxy, moves)
