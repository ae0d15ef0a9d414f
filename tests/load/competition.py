"""A 64-member Swiss opens its rounds within Discord's rate limit, and other tables' p99 stays under 100 ms."""

import asyncio
import time

from tests.harness.faults import RateLimits
from tests.load.players import board_of, long_tables, playing
from tests.load.report import percentile
from tests.load.rig import rig

ENTRANTS, TABLES, GAP_SECONDS, QUIET_SECONDS = 64, 20, 1.5, 12
MOST_P99_MS, MOST_CALLS_A_SECOND, MOST_OPENING_SECONDS = 100, 50, 60


def pings(hall):
    return sum(len(thread.pings) for thread in hall.threads)


def ready_boards(hall):
    return [board for board in map(board_of, hall.threads) if board and "Ready" in board.labels]


async def sign_up(hall, members):
    await members[0].slash(hall, "tournament host", game="showdown", rounds=2)
    lobby = await hall.fake.shown(hall, lambda: board_of(hall))
    for member in members[1:]:
        await member.press(lobby, "Join")


async def concede_every_table(hall):
    for board in ready_boards(hall):
        await board.mentions[0].confirm(board.channel, "game leave")


def busiest_second(calls):
    moments = [call.at for call in calls]
    return max(sum(start <= one < start + 1 for one in moments) for start in moments)


async def open_round(report, name, hall, others, entrants, begin):
    """Time a round's opening, from `begin` until every table has its Ready board and has pinged its members."""
    fake, earlier, tables = hall.fake, ready_boards(hall), entrants // 2
    mark, pinged = len(fake.calls), pings(hall)

    def opened():
        boards = [board for board in ready_boards(hall) if board not in earlier]
        return len(boards) == tables and pings(hall) == pinged + entrants

    async with playing(others, GAP_SECONDS) as (responses, boards):
        began = time.monotonic()
        await begin
        while not opened():  # noqa: ASYNC110 - it waits on threads that do not exist yet.
            await asyncio.sleep(0.1)
        seconds = time.monotonic() - began
        await asyncio.sleep(max(QUIET_SECONDS / 2 - seconds, 0))
    calls = fake.channel_calls(mark)
    report.note(f"{name}:")
    report.figure(f"  until {tables} tables are open and pinged", seconds, "s", most=MOST_OPENING_SECONDS)
    report.figure("  calls in the busiest second", busiest_second(calls), most=MOST_CALLS_A_SECOND)
    report.figure("  calls answered with 429", sum(call.status == 429 for call in calls), most=0)
    report.figure(f"  other tables: p99 of {len(responses)} clicks", percentile(responses, 99), "ms", most=MOST_P99_MS)
    report.figure("  other tables: p99 to the next board", percentile(boards, 99), "ms")


async def run(report, scale):
    entrants = 2 * max(round(ENTRANTS * min(scale, 1) / 2), 2)
    report.note(f"{entrants} entrants beside {TABLES} Munchkin tables. The fake enforces 50 calls a second in all,")
    report.note("and five of a kind in five seconds for each channel, new threads included.")
    async with rig(report, JESTER_TURN_SECONDS=600) as (fake, _):
        others, hall = await long_tables(fake, TABLES), fake.guild().channel()
        members = [fake.member(f"Entrant {nth}") for nth in range(entrants)]
        await sign_up(hall, members)
        await asyncio.sleep(2.5)  # discord.py is ready two seconds after its last server.
        fake.rate_limits = RateLimits()
        async with playing(others, GAP_SECONDS) as (responses, _):
            await asyncio.sleep(max(QUIET_SECONDS * min(scale, 1), 3))
        report.figure(f"before the start: p99 of {len(responses)} clicks", percentile(responses, 99), "ms")
        start = members[0].press(board_of(hall), "Start")
        await open_round(report, "Round 1, in new threads", hall, others, entrants, start)
        again = concede_every_table(hall)
        await open_round(report, "Round 2, with the closing of round 1's tables", hall, others, entrants, again)
