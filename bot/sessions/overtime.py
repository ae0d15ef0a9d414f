"""The bound on a competition's game, and how one that passes it is decided."""

import asyncio

from bot.sessions import play
from bot.sessions.notes import Paced, TimeCalled
from bot.sessions.session import Session

CLOCKS_A_SEAT = 12
SHORTEST_SECONDS = 600


def seconds_allowed(session: Session) -> float:
    return max(CLOCKS_A_SEAT * len(session.picks) * session.turn_seconds, SHORTEST_SECONDS)


async def play_out(session: Session) -> None:
    """Have bots finish the game from where it stands, so that whoever is ahead keeps their advantage."""
    game = play.game_of(session)
    session.note(TimeCalled(), Paced("instant"))
    while session.live:
        if not game.ready():
            await asyncio.to_thread(game.prepare)
        play.play_on(session)
        await asyncio.sleep(0)  # Other tables' clicks go between the steps.
