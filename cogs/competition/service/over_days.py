"""Ready at a table whose round lasts days: it lapses, it pings, and its hours decide an unplayed game."""

from msgspec.structs import replace

from bot.sessions.session import Person, Readiness, Session
from cogs.competition.rules.matches import MOST_VOIDS
from cogs.competition.rules.setup import HOUR
from cogs.competition.rules.state import Match, Result
from cogs.competition.service import ready

READY_SECONDS = 600
CALL_SECONDS = 6 * HOUR
"""The least time between two pings that one member's Ready sends."""


def press(session: Session, person: Person, now: int) -> list[int]:
    """Make a member ready for a while, or for a while longer. Return the ids of the members to ping about it."""
    presence = ready.require_seat(session, person)
    lapse(session, now)
    before = presence.readiness or Readiness(first=now)
    presence.ready = True
    awaited = ready.unready(session)
    calling = now >= before.called + CALL_SECONDS
    presence.readiness = replace(
        before,
        last=now,
        hours=before.hours + (now // HOUR > before.last // HOUR),
        called=now if calling else before.called,
    )
    ready.start_if_ready(session)
    return [session.members[member].id for member in awaited if calling and member in session.members]


def lapses_at(session: Session) -> dict[int, int]:
    """Return when each ready member stops being so."""
    present = session.attendance.presence.items()
    return {member: one.readiness.last + READY_SECONDS for member, one in present if one.ready and one.readiness}


def lapse(session: Session, now: float) -> None:
    for member, moment in lapses_at(session).items():
        if now >= moment:
            session.attendance.presence[member].ready = False


def result_at_deadline(session: Session) -> Result:
    """Rank an unplayed table's entrants by the hours in which they were ready, and then by who was so first."""
    fixture, presence = session.fixture, session.attendance.presence
    assert fixture is not None
    came = {seat: one for member, seat in enumerate(fixture.entrants, 1) if (one := presence[member].readiness)}
    order = sorted(came, key=lambda seat: (-came[seat].hours, came[seat].first))
    absent = tuple(seat for seat in fixture.entrants if seat not in came)
    return Result(tuple(order), absent, played=False, hours=tuple(came[seat].hours for seat in order))


def carried_from(session: Session) -> dict[int, Readiness]:
    """Return, by user id, the Ready hours that pass to the next table because this one decided nothing."""
    if session.status not in ("lost", "stopped"):
        return {}
    members, present = session.members, session.attendance.presence.items()
    return {members[member].id: one.readiness for member, one in present if one.readiness and member in members}


def result_if_lost(session: Session, match: Match) -> Result | None:
    """Decide by its Ready hours a match that has lost its last table. The round is not over, so nobody is absent."""
    if match.voids + 1 < MOST_VOIDS or not carried_from(session):
        return None
    return replace(result_at_deadline(session), absent=())
