"""Members who open tables and play at them."""

import asyncio
import random
import time
from contextlib import asynccontextmanager, suppress

from tests.harness.answers import THINK
from tests.harness.autoplay import moves, take_turn
from tests.load.rig import meanwhile, together

HARMLESS_DECK = "harmless.txt", "Treasure\n" * 5  # The game lasts until the round limit.
DEADLY_DECK = "deadly.txt", "Dragon\n" * 5  # The game lasts one round.
GAME_SECONDS, FAST_PLAY_SECONDS = 180, 5
# Ruleset: its command, the command's options, and the members at an ordinary table.
RULESETS = {
    "Munchkin Classic": ("munchkin start", {"rules": "classic"}, 3),
    "Munchkin Backstab": ("munchkin start", {"rules": "backstab"}, 3),
    "Tournament": ("tournament start", {}, 4),
    "Battle Classic": ("battle start", {"rules": "classic"}, 2),
    "Battle Gauntlet": ("battle start", {"rules": "gauntlet"}, 2),
    "Duel Classic": ("duel start", {}, 1),
    "Duel Showdown": ("duel challenge", {}, 2),
}
SHOWS = "Tournament", "Duel Classic"


def board_of(channel):
    return next(reversed(channel.boards), None)


def asking(channel):
    """Give the board if it waits for a member's move."""
    board = board_of(channel)
    return board if board and board.mentions and moves(board) else None


async def open_table(channel, ruleset="Munchkin Classic", seats=None, *, start=True, **more):
    """Have new members open a table, join it and start. Give its host."""
    fake, (command, options, usual) = channel.fake, RULESETS[ruleset]
    host, *guests = [fake.member(f"Player {fake.snowflake() % 99_991}") for _ in range(seats or usual)]
    if command == "duel challenge" and guests:
        more["opponent"] = guests[0]
    answer = await host.slash(channel, command, **options, **more)
    opened = answer.public or answer.response == THINK or "is open" in answer.private
    assert opened, f"no table was opened: {answer!r}"
    async with asyncio.timeout(fake.patience):  # After a private response, the lobby is a message of its own.
        lobby = answer.message if answer.public else await fake.shown(channel, lambda: board_of(channel))
    for guest in guests:
        await guest.press(lobby, "Join")
    if start and "Start" in lobby.labels:
        await host.press(lobby, "Start")
        await fake.until(lambda: lobby.deleted or "Start" not in lobby.labels)  # The response may have been deferred.
    return host


async def play_out(channel, rng, think=0, earlier=None):
    """Make random moves for whomever the board names, up to a finale other than the `earlier` one."""
    fake = channel.fake
    async with asyncio.timeout(GAME_SECONDS):
        while channel.finale is earlier:
            await fake.shown(channel, lambda: channel.finale is not earlier or asking(channel))
            await asyncio.sleep(think)
            if board := asking(channel):
                edits = board.edits
                await take_turn(board, rng)
                with suppress(TimeoutError):  # Not every move shows on the board.
                    async with asyncio.timeout(0.25):
                        await fake.shown(channel, lambda board=board, edits=edits: board.edits > edits or board.deleted)


async def keep_playing(channel, gap, rng):
    """Make a random move about `gap` seconds after the board asks for one, up to the next finale."""
    earlier, pause = channel.finale, gap * rng.random()
    while channel.finale is earlier:
        await channel.fake.shown(channel, lambda: channel.finale is not earlier or asking(channel))
        await asyncio.sleep(pause)
        await take_turn(asking(channel), rng)
        pause = gap * rng.uniform(0.5, 1.5)


async def long_tables(fake, count, seats=6):
    """Start Munchkin games that nobody can win or lose, each in a server of its own."""
    channels = [fake.guild().channel() for _ in range(count)]
    await together(open_table(channel, seats=seats, deck=HARMLESS_DECK) for channel in channels)
    return channels


async def draw(channel):
    """Make a Munchkin move. Give the milliseconds until its response."""
    board = await channel.fake.shown(channel, lambda: asking(channel))
    answer = await board.mentions[0].click(board, moves(board)[0]["custom_id"])
    assert not answer.private, f"a move was refused: {answer!r}"
    return 1000 * answer.seconds


def _next_move(channel):
    return moves(board)[0]["custom_id"] if (board := asking(channel)) else None


@asynccontextmanager
async def playing(channels, gap):
    """Keep tables in play, with about `gap` seconds between moves, for the length of the block.

    Give two growing lists of milliseconds: from each click to its response, and to a board that takes the next.
    """
    rng, responses, boards = random.Random(1), [], []

    async def play(channel):
        await asyncio.sleep(gap * rng.random())
        while True:
            began = time.monotonic()
            try:
                spent = await channel.fake.shown(channel, lambda: _next_move(channel))
                responses.append(await draw(channel))
                # After a deferred response, the board still offers the move that has just been made.
                await channel.fake.shown(channel, lambda spent=spent: _next_move(channel) not in (None, spent))
            finally:  # A wait that the end of the block cuts short still counts.
                boards.append(1000 * (time.monotonic() - began))
            await asyncio.sleep(gap * rng.uniform(0.5, 1.5))

    async with meanwhile(map(play, channels)):
        yield responses, boards


def playing_at_random(channels, gap):
    """Keep tables of any ruleset in play for the length of a block."""
    rng = random.Random(1)
    return meanwhile(keep_playing(channel, gap, rng) for channel in channels)
