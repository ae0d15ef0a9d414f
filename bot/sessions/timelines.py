"""The timelines of the games that were last asked about, worked out off the event loop and shared."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from bot.content.chances import chances_of, sides_of
from bot.games.record import Move
from bot.games.timeline import Timeline, Tracer
from bot.sessions.session import Session

MOST_KEPT = 64
# One thread: a tracer's jobs must run in order, and more threads would take the interpreter from clicks more often.
_THREAD = ThreadPoolExecutor(1, "timelines")


class _Job(NamedTuple):
    """A tracer's latest work, with the prompt and the moves that it was given."""

    tracer: Tracer
    number: int
    moves: list[Move]
    timeline: asyncio.Future[Timeline | None]

    def leads_to(self, session: Session) -> bool:
        """Say whether the session has gone on from here. After a commit that failed, it may have gone another way."""
        return self.number <= session.number and session.moves[: len(self.moves)] == self.moves


class Timelines:
    """Works out a game's chances when they are wanted, going on from where it was last asked."""

    def __init__(self) -> None:
        self._jobs: dict[int, _Job] = {}

    @property
    def waiting(self) -> int:
        """The number of games whose timelines are still being worked out."""
        return sum(not job.timeline.done() for job in self._jobs.values())

    async def of(self, session: Session) -> Timeline | None:
        """Give the timeline up to the present prompt. A lobby, a game without sides and a dropped log have none."""
        if session.game is None or not sides_of(session.game):
            return None
        job = self._jobs.pop(session.id, None)
        if job is None or not job.leads_to(session):
            fresh = session.mode(session.seed, session.content, session.options, session.picks)
            job = _start(Tracer(fresh, chances_of), session)
        elif job.number < session.number:
            job = _start(job.tracer, session)
        self._jobs[session.id] = job
        if len(self._jobs) > MOST_KEPT:
            del self._jobs[next(iter(self._jobs))]
        return await asyncio.shield(job.timeline)  # Others may be waiting for the same one.


def _start(tracer: Tracer, session: Session) -> _Job:
    moves, loop = [*session.moves], asyncio.get_running_loop()
    timeline = loop.run_in_executor(_THREAD, tracer.follow, moves, [*session.log], session.number)
    return _Job(tracer, session.number, moves, timeline)
