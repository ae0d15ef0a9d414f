"""The timelines of the games that were last asked about, worked out off the event loop and shared."""

import asyncio
from dataclasses import dataclass, field

from bot.content.chances import chances_of, sides_of
from bot.games.record import Move
from bot.games.timeline import Timeline, Tracer
from bot.sessions.chances.forfeits import with_forfeits
from bot.sessions.chances.worker import Worker
from bot.sessions.session import Session

MOST_KEPT = 64
MOST_PROMPTS = 5000
"""A game that has had more has no timeline. With some decks, Munchkin can go on for ever."""


@dataclass(slots=True)
class _Trace:
    """A tracer, with the latest prompt and moves that it was given. One caller at a time drives it."""

    tracer: Tracer
    number: int = 0
    moves: list[Move] = field(default_factory=list)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    def leads_to(self, session: Session) -> bool:
        """Return whether the session has gone on from here. After a failed commit, it may have gone another way."""
        return self.number <= session.number and session.moves[: len(self.moves)] == self.moves


class Timelines:
    """Works out a game's chances for as long as someone waits for them, going on from where it last stopped."""

    def __init__(self) -> None:
        self.worker = Worker()
        self._traces: dict[int, _Trace] = {}

    async def of(self, session: Session) -> Timeline | None:
        """Return the timeline up to the present prompt. A lobby, a game without sides and a dropped log have none."""
        if session.game is None or not sides_of(session.game) or session.number > MOST_PROMPTS:
            return None
        trace = self._trace_of(session)
        moves, log, number = trace.moves, [*session.log], trace.number  # The game may move on during the wait.
        async with trace.lock:
            if trace.tracer.timeline(number) is None:
                await self.worker.collect(session.guild_id, trace.tracer.follow(moves, log, number))
        timeline = trace.tracer.timeline(number)
        return timeline and with_forfeits(timeline, session)

    def _trace_of(self, session: Session) -> _Trace:
        trace = self._traces.pop(session.id, None)
        if trace is None or not trace.leads_to(session):
            fresh = session.mode(session.seed, session.content, session.options, session.picks)
            trace = _Trace(Tracer(fresh, chances_of))
        trace.number = session.number
        trace.moves = [*session.moves]
        self._traces[session.id] = trace
        if len(self._traces) > MOST_KEPT:
            del self._traces[next(iter(self._traces))]
        return trace
