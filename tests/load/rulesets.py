"""A whole game of each ruleset makes few of the calls that count against a token's shared limit."""

import asyncio
import math
import random
import statistics
import time

from bot.settings import Settings
from tests.load.players import FAST_PLAY_SECONDS, RULESETS, SHOWS, open_table, play_out
from tests.load.rig import SHARED_RATE, UNPACED, rig, together

GAMES, BEAT_SECONDS, THINK_SECONDS = 5, 0.1, 0.05
FREE_CALLS, CLICKS_A_CALL = 4, 5
LEAST_AT_ONCE = {"Munchkin Backstab": 1950, "Duel Showdown": 1200}


async def timed_game(channel, ruleset, seed):
    """Play a game, and give its length in beats. Drawing the finale's pictures takes real time, so it is left out."""
    await open_table(channel, ruleset)
    moments = [time.monotonic()]

    def changed(message):
        if message.channel is channel and not channel.finale:
            moments.append(time.monotonic())

    channel.fake.watchers.append(changed)
    await play_out(channel, random.Random(seed), THINK_SECONDS)
    return 1 + (moments[-1] - moments[0]) / BEAT_SECONDS


async def run(report, scale):
    games = max(round(GAMES * scale), 1)
    report.note(f"{UNPACED}. Means of {games} games, with random players, and no pings or chatter.")
    report.note(f"A game lasts {FAST_PLAY_SECONDS} s a click, and a show as long as it would at the default beat.")
    report.note(f"Games at once is calculated: {SHARED_RATE:.0f} calls a second × seconds ÷ shared calls.")
    rows = []
    async with rig(report, script="unpaced.py", JESTER_BEAT_SECONDS=BEAT_SECONDS) as (fake, _):
        channels = {ruleset: [fake.guild().channel() for _ in range(games)] for ruleset in RULESETS}
        await asyncio.sleep(2.5)  # discord.py is ready two seconds after its last server.
        lengths = {}
        # Shows go by themselves, because a busy bot would stretch their beats.
        for group in (SHOWS, [ruleset for ruleset in RULESETS if ruleset not in SHOWS]):
            dealt = [(one, ruleset, seed) for ruleset in group for seed, one in enumerate(channels[ruleset])]
            played = await together(timed_game(*one) for one in dealt)
            lengths |= {one: beats for (one, _, _), beats in zip(dealt, played, strict=True)}
        await asyncio.sleep(0.5)
    for ruleset, own in channels.items():
        ids = {one.id for one in own}
        calls = sum(call.channel_id in ids for call in fake.channel_calls()) / games
        clicks = sum(answer.channel.id in ids for answer in fake.answers.values()) / games
        beats = statistics.mean(lengths[one] for one in own)
        seconds = beats * Settings.beat_seconds if ruleset in SHOWS else clicks * FAST_PLAY_SECONDS
        at_once = round(SHARED_RATE * seconds / calls) if calls else math.inf
        rows.append((ruleset, RULESETS[ruleset][2], calls, round(clicks), round(seconds), at_once))
    report.table(("", "members", "shared calls", "clicks", "seconds", "games at once"), rows)
    for ruleset, _, calls, clicks, _, at_once in rows:
        report.figure(f"{ruleset}: shared calls", calls, most=round(FREE_CALLS + clicks / CLICKS_A_CALL, 1))
        if least := LEAST_AT_ONCE.get(ruleset):
            report.figure(f"{ruleset}: games at once", at_once, least=least)
