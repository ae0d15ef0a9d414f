"""Each watched game's coverage, worked out once for all of its spectators who read one language.

The game's timeline is cut to what its board has shown, so that a card never gives away what is still being told.
"""

import asyncio

from bot.chat.events import Watching
from bot.chat.house import House, Service
from bot.errors import RefusedError
from bot.games.timeline import Timeline
from bot.language import language, later
from bot.render.cards import Card
from bot.render.own_cards import OwnCards
from bot.render.sides import side_names
from bot.render.story import narrator_at
from bot.sessions.events import NamesErased
from bot.sessions.session import Session
from cogs.watch.cards.coverage import Coverage, coverage_of
from cogs.watch.cards.headlines import Headlines
from cogs.watch.cards.spectator import watch_card

MOST_KEPT = 64
EVENTS_AT_ONCE = 10
NO_CHANCES = later(
    "I have no chances for that game: it has no decisions, it is too long, or its log is no longer kept."
)


def _wording(session: Session) -> tuple[object, ...]:
    """Return all that members have typed which a game's lines may quote."""
    return session.names(), [*session.members], session.options, session.attached[OwnCards]


class _Broadcast:
    """One game's headlines, and the coverage that was last asked for."""

    def __init__(self, session: Session) -> None:
        assert session.game is not None
        self.wording = _wording(session)
        self._headlines = Headlines(narrator_at(session, session.game))
        self._latest: Coverage | None = None

    async def coverage(self, session: Session, timeline: Timeline, *, over: bool) -> Coverage:
        place = timeline.latest.place
        while self._headlines.place < place:
            self._headlines.read(session.log[: min(self._headlines.place + EVENTS_AT_ONCE, place)])
            await asyncio.sleep(0)  # Clicks go between the parts of a long log, and other spectators read on.
        if self._latest is None or (self._latest.point, self._latest.over) != (timeline.latest, over):
            self._latest = coverage_of(timeline, side_names(session), self._headlines, over=over)
        return self._latest


class Broadcasts(Service):
    """Makes spectators' cards. None is ahead of what its game's board has shown."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        house.events.subscribe(NamesErased, lambda _: self._broadcasts.clear())
        self._broadcasts: dict[tuple[int, str], _Broadcast] = {}

    async def timeline(self, session: Session) -> Timeline:
        """Return a game's timeline as far as the chat has shown it, or refuse if it has none."""
        timeline = await self.house.timelines.of(session)
        if timeline is None:
            raise RefusedError(NO_CHANCES)
        return timeline.until(self._shown(session))

    async def coverage(self, session: Session) -> Coverage:
        over = not session.live and self._shown(session) >= len(session.log)
        timeline = await self.timeline(session)
        return await self._broadcast(session).coverage(session, timeline, over=over)

    async def card(self, session: Session, user_id: int) -> Card:
        coverage = await self.coverage(session)
        added = self.house.events.publish(Watching(session, user_id))
        return watch_card(session, coverage, user_id, added.lines, added.buttons)

    def _shown(self, session: Session) -> int:
        table = self.house.tables.by_id.get(session.id)
        state = self.house.delivery.state_of(table) if table else None
        return state.shown[0] if state else len(session.log)

    def _broadcast(self, session: Session) -> _Broadcast:
        key = session.id, language()
        broadcast = self._broadcasts.pop(key, None)
        if broadcast is None or broadcast.wording != _wording(session):
            broadcast = _Broadcast(session)
        self._broadcasts[key] = broadcast
        if len(self._broadcasts) > MOST_KEPT:
            del self._broadcasts[next(iter(self._broadcasts))]
        return broadcast
