"""The line for a place in a full competition. Those in it are members of the lobby, with no seat."""

from typing import Any

from bot.errors import RefusedError
from bot.sessions.session import Seat, Session

MOST_WAITING = 64


def is_needed(session: Session) -> bool:
    """Return whether a newcomer to this lobby would have to wait."""
    return session.mode.hub and len(session.picks) >= session.seating.limits()[1]


def place_of(session: Session, user_id: int) -> int | None:
    """Return a member's place in the line, from 1."""
    member, waiting = session.member_of(user_id), session.attendance.waiting
    return waiting.index(member) + 1 if member in waiting else None


def require_room(session: Session) -> None:
    if len(session.attendance.waiting) >= MOST_WAITING:
        raise RefusedError("This competition is full, and so is its waiting list of {most}.", most=MOST_WAITING)


def add(session: Session, member: int, pick: Any) -> None:
    session.attendance.waiting.append(member)
    session.kept_picks[member] = pick
    session.unsaved.plan = True


def remove(session: Session, member: int) -> None:
    if member in session.attendance.waiting:
        session.attendance.waiting.remove(member)
        del session.kept_picks[member]
        session.unsaved.plan = True


def fill(session: Session) -> None:
    """Give each free place to the first in line, who is then to be told."""
    attendance = session.attendance
    while attendance.waiting and not is_needed(session):
        member = attendance.waiting[0]
        session.seat(Seat(member), session.kept_picks[member])
        remove(session, member)
        attendance.promoted.append(member)


def close(session: Session) -> None:
    """Let go of those who are still in line at the start, who are then to be told."""
    attendance = session.attendance
    for member in [*attendance.waiting]:
        remove(session, member)
        attendance.presence[member].left = member != attendance.host
        attendance.turned_away.append(member)
