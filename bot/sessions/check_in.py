"""Check-in: shortly before a competition with a set time, those who signed up earlier confirm that they have come."""

from bot.errors import RefusedError
from bot.sessions import waiting_list
from bot.sessions.session import CheckIn, Person, Session

OPENS_SECONDS = 15 * 60
SHORTEST_SECONDS = 5 * 60
OVERDUE_SECONDS = 90
"""If check-in comes to close this much later than it should, the bot was down or cut off for the end of it."""


def _starts_at(session: Session) -> int | None:
    """Return the set time of a lobby that has a check-in."""
    competition = session.competition
    return competition.starts_at if competition and session.mode.hub and session.status == "lobby" else None


def current(session: Session) -> CheckIn | None:
    """Return the check-in that is open. One that opened for a time that has since been moved does not count."""
    if (starts_at := _starts_at(session)) is None:
        return None
    if (stored := session.attendance.check_in) and stored.starts_at == starts_at:
        return stored
    short_notice = session.opened_at / 1000 >= starts_at - OPENS_SECONDS  # Then everyone has joined since it opened.
    return CheckIn(starts_at, starts_at) if short_notice else None


def opens_at(session: Session) -> int | None:
    """Return when check-in opens, if it has yet to."""
    starts_at = _starts_at(session)
    return None if starts_at is None or current(session) else starts_at - OPENS_SECONDS


def awaited(session: Session) -> list[int]:
    """List the members, seated or on the waiting list, who have yet to check in."""
    return list(check_in.awaited) if (check_in := current(session)) else []


def strike(session: Session, member: int | None) -> bool:
    """Stop waiting for a member, and return whether they were awaited."""
    check_in = current(session)
    if check_in is None or member not in check_in.awaited:
        return False
    check_in.awaited.remove(member)
    return True


def confirm(session: Session, person: Person) -> None:
    if current(session) is None:
        raise RefusedError("Check-in is not open. The competition's board says what happens next.")
    if not (session.seats_of(person.id) or waiting_list.place_of(session, person.id)):
        raise RefusedError("You have not entered. Press Join, which checks you in too.")
    strike(session, session.member_of(person.id))


def advance(session: Session, now: float) -> bool:
    """Open, prolong or close check-in, as the lobby's clock runs out. Return whether the lobby stays open for it."""
    if (starts_at := _starts_at(session)) is None:
        return False
    attendance = session.attendance
    earliest_close = int(now) + SHORTEST_SECONDS
    if (check_in := current(session)) is None:
        entered = [seat.member for seat in attendance.seats if seat.member is not None] + attendance.waiting
        attendance.check_in = CheckIn(starts_at, max(starts_at, earliest_close), entered, unreminded=[*entered])
        return True
    if check_in.awaited and now - check_in.closes_at > OVERDUE_SECONDS:
        check_in.closes_at = earliest_close
        return True
    _drop(session, check_in.awaited)
    return False


def _drop(session: Session, absent: list[int]) -> None:
    """Give the places of these members to those in line who came. A host who did not come stays the host."""
    attendance = session.attendance
    for member in absent:
        waiting_list.remove(session, member)
        attendance.presence[member].left = member != attendance.host
    for nth, seat in reversed([*enumerate(attendance.seats)]):
        if seat.member in absent:
            session.unseat(nth)
    waiting_list.fill(session)
