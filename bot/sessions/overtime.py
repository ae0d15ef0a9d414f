"""Deciding a game that cannot go on: one that passes a competition's bound, or that one of its players stops."""

import asyncio

from bot.language import later
from bot.sessions import lobby, play
from bot.sessions.notes import Paced, TimeCalled
from bot.sessions.session import Person, Session

CLOCKS_A_SEAT = 12
SHORTEST_SECONDS = 600


def seconds_allowed(session: Session) -> float:
    return max(CLOCKS_A_SEAT * len(session.picks) * session.turn_seconds, SHORTEST_SECONDS)


async def concede(session: Session, person: Person) -> None:
    """End a game for a host who plays in it. They forfeit, and the others get the result that they were heading for."""
    session.require_host(person, later("stop the game"))
    if session.seats_of(person.id):
        lobby.leave(session, person)
    if session.live:
        await play_out(session, stopped=True)


async def play_out(session: Session, *, stopped: bool = False) -> None:
    """Have bots finish the game from where it stands, so that whoever is ahead keeps their advantage."""
    game = play.game_of(session)
    session.note(TimeCalled(stopped), Paced("instant"))
    while session.live:
        if not game.ready():
            await asyncio.to_thread(game.prepare)
        play.play_on(session)
        await asyncio.sleep(0)  # Other tables' clicks go between the steps.
