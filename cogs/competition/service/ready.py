"""A competition's table before its game: the seats are drawn, and play starts when everyone in them is ready."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.errors import RefusedError
from bot.games.game import Mode
from bot.language import tr, translated
from bot.sessions import lobby
from bot.sessions.competition import TABLE, Competition, Fixture
from bot.sessions.opening import Opening, usual_opening
from bot.sessions.policy import SignUp, policy_of
from bot.sessions.session import Person, Presence, Seat, Session
from bot.sessions.waiting import Wait
from bot.settings import DAY
from cogs.competition.rules.setup import LONGEST_LIVE_CLOCK

READY_CLOCKS = 3
OVER_DAYS_SECONDS = 365 * DAY
"""The clock of a table that has a deadline. It outlasts any round, since the `Timekeeper` closes such a table."""
HOST = Person(0, "The Jester")
"""Hosts every such table. He never leaves, so bots play out a game that all of its members have left."""


class FixturePolicy(SignUp):
    """The policy of one table of a competition."""

    drawn = True

    def __init__(self, session: Session, competition: Competition) -> None:
        super().__init__(session, competition)
        assert competition.fixture is not None
        self.fixture = fixture = competition.fixture
        self.hub_id = fixture.hub
        title = translated(competition.terms.title).format(round=fixture.round, table=fixture.table)
        self.title = tr("{title} · Game {game}", title=title, game=fixture.game) if fixture.game > 1 else title

    def wait(self, beat_seconds: float) -> Wait:
        if self.session.status != "lobby":
            return super().wait(beat_seconds)
        awaited = unready(self.session)
        seconds = OVER_DAYS_SECONDS if self.fixture.deadline else READY_CLOCKS * self.session.turn_seconds
        # They are summoned because, unless told of the table, they would lose it.
        return Wait("ready", 0, seconds if awaited else 0, awaited, summoned=awaited)

    def call_time(self) -> None:
        """Unseat whoever is not ready, and start. With too few left the table closes unplayed, so nothing is rated."""
        session = self.session
        for member in unready(session):
            lobby.vacate(session, member)
        present = len(session.picks)
        if not present or (present == 1 and not self.fixture.fewest):
            session.end("abandoned")
            return
        for _ in range(self.fixture.fewest - present):
            lobby.seat_bot(session, lobby.Entry())
        lobby.begin(session)


def unready(session: Session) -> tuple[int, ...]:
    """List the members whom a table waits for. One who has nobody left to play is not waited for."""
    seated = [seat.member for seat in session.attendance.seats if seat.member is not None]
    if len(seated) == 1 and not (session.fixture and session.fixture.fewest):
        return ()
    return tuple(member for member in seated if not session.attendance.presence[member].ready)


def table_opening(
    hub: Session,
    mode: Mode,
    key: tuple[int, int, int],
    seats: Sequence[int],
    fewest: int,
    picks: Mapping[int, Any],
    deadline: int = 0,
) -> Opening:
    """Describe the table for a round, table and game, with those of the hub's seats whose members are still there.

    They start with their `picks`, if they have any, which they may change.
    """
    people = {
        seat: hub.members[member]
        for seat in seats
        if (member := hub.attendance.seats[seat].member) is not None and member in hub.members
    }
    fixture = Fixture(hub.id, hub.channel_id, *key, tuple(people), fewest, deadline)
    return usual_opening(mode)._replace(
        competition=Competition(0, kind=TABLE, fixture=fixture),
        seated=[*people.values()],
        language=hub.language,
        kept={person.id: lobby.Entry(pick=picks.get(seat)) for seat, person in people.items()},
        turn_seconds=min(hub.turn_seconds, LONGEST_LIVE_CLOCK) if deadline else hub.turn_seconds,
    )


def member_of(session: Session, entrant: int) -> int | None:
    """Return the number at a table of whoever has this seat in its hub."""
    entrants = session.fixture.entrants if session.fixture else ()
    return entrants.index(entrant) + 1 if entrant in entrants else None


def pick_of(session: Session, entrant: int) -> Any:
    """Return what an entrant chose to play as at a table, or None if they had no seat there."""
    member, draft = member_of(session, entrant), session.as_draft()
    return None if member is None or Seat(member) not in draft.seats else draft.picks[draft.seats.index(Seat(member))]


def press(session: Session, person: Person) -> None:
    """Mark a member as ready. The last to be so starts the game."""
    presence = require_seat(session, person)
    if presence.ready:
        raise RefusedError(policy_of(session).when_seated)
    presence.ready = True
    start_if_ready(session)


def start_if_ready(session: Session) -> None:
    if not unready(session):
        policy_of(session).call_time()


def require_seat(session: Session, person: Person) -> Presence:
    """Return the presence of a member who may press Ready at this table."""
    if session.status != "lobby":
        raise RefusedError("This table has started. Its board names whoever has the move.")
    presence = session.presence_of(person.id)
    if presence is None or presence.left:
        lobby.require_undrawn(session)
    if presence is None or not policy_of(session).drawn:
        raise RefusedError("This table does not wait for Ready. Its host starts the game.")
    return presence
