"""Over whole games, with their finales, pictures and helper processes, a click's CPU stays near the bare bot's."""

import asyncio
import random

from tests.load.crowd import Side
from tests.load.players import open_table, play_out, playing
from tests.load.rig import rig, together

# Ruleset and members. A Showdown against a bot is the shortest game with clicks, so its ending weighs the most.
ROUND = ("Munchkin Backstab", 4), ("Battle Gauntlet", 2), *[("Duel Showdown", 1)] * 4
ROUNDS, BARE_TABLES, BARE_GAP_SECONDS, BARE_SECONDS = 6, 100, 0.5, 1
MOST_RATIO = 2.3


async def play_round(fake, bot, rng):
    """Play a round's games at once. Return the number of clicks after the games began."""
    channels = [fake.channel() for _ in ROUND]
    await together(open_table(channel, *game) for channel, game in zip(channels, ROUND, strict=True))
    earlier = len(fake.answers)
    await together(play_out(channel, rng) for channel in channels)
    await fake.until(lambda: all(channel.finale.files for channel in channels))
    await bot.idle()
    return len(fake.answers) - earlier


async def run(report, scale):
    rounds = max(round(ROUNDS * scale), 1)
    rng = random.Random(1)
    report.note(f"{rounds} rounds of a Backstab of four, a Gauntlet of two and four Showdowns against a bot,")
    report.note("after one to warm up. Beats take no time. The bare bot takes 200 clicks a second between rounds.")
    async with (
        rig(report, script="bare.py") as yardstick,
        rig(report, JESTER_BEAT_SECONDS=0, JESTER_TURN_SECONDS=600) as (fake, bot),
    ):
        bare = Side(*yardstick)
        await bare.open("Munchkin Classic", BARE_TABLES)
        await asyncio.sleep(2.5)  # discord.py is ready two seconds after its last server.
        await play_round(fake, bot, rng)
        before = bot.meters()
        clicks = 0
        for _ in range(rounds):
            clicks += await play_round(fake, bot, rng)
            await bare.play(playing, BARE_SECONDS, BARE_GAP_SECONDS)
        spent = {part: 1000 * (seconds - before[part]) / clicks for part, seconds in bot.meters().items()}
    report.figure("clicks a game", clicks / rounds / len(ROUND))
    for part, milliseconds in spent.items():
        report.figure(f"CPU a click: {part}", milliseconds, "ms")
    floor = bare.figures()["CPU a click, ms"]
    report.comparison("whole games: CPU a click, ms", sum(spent.values()), "the bare bot", floor, most=MOST_RATIO)
