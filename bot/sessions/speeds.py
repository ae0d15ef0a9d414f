"""A table's own speed: the length of its turns, which its host chooses in the lobby."""

from bot.errors import RefusedError
from bot.language import later
from bot.sessions.lobby import entry_of, require_lobby
from bot.sessions.opening import Opening, rematch
from bot.sessions.policy import policy_of
from bot.sessions.session import Person, Session

LIVE = 0
RELAXED = 300
BY_POST = 86_400


def has_speeds(session: Session) -> bool:
    """Return whether a lobby offers speeds. A competition sets its own, and a show has no turns."""
    return policy_of(session).casual and not (session.mode.pageant or session.mode.hub)


def is_fixed(session: Session) -> bool:
    """Return whether another member has joined, and so agreed to the speed as it is."""
    return any(seat.member not in (None, session.attendance.host) for seat in session.attendance.seats)


def require_open(session: Session, person: Person) -> None:
    require_lobby(session)
    session.require_host(person, later("change the speed"))
    if not has_speeds(session):
        raise RefusedError("This table has no speed to choose.")
    if is_fixed(session):
        raise RefusedError("The speed is fixed, since another member has joined. /play opens another table.")


def set_clock(session: Session, clock: int, server_seconds: float) -> None:
    session.attendance.clock = clock
    session.turn_seconds = clock or server_seconds
    session.unsaved.plan = True


def moved(session: Session, host: Person, clock: int) -> Opening:
    """Describe a lobby as it is, with its bots and open invitations, to be opened elsewhere with another clock."""
    if session.member_of(host.id) != session.attendance.host:
        raise RefusedError("Only its host can move a table to a thread. /play opens one of your own.")
    invited = {member: one for member, one in session.attendance.presence.items() if one.invited}
    people = {member: session.members[member] for member in invited if member in session.members}
    return rematch(session, host)._replace(
        clock=clock,
        invited=[*people.values()],
        kept={one.id: entry_of(session, member, session.kept_picks.get(member)) for member, one in people.items()},
        unpinged=frozenset(one.id for member, one in people.items() if invited[member].unpinged),
    )
