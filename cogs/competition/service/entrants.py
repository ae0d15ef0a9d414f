"""Entering and leaving a competition that is under way. Each function changes a hub's locked session."""

from bot.errors import RefusedError
from bot.sessions import lobby, play
from bot.sessions.session import Person, Presence, Seat, Session
from cogs.competition.rules.hub import Hub
from cogs.competition.rules.setup import Entrant


def rules_of(hub: Session) -> Hub:
    """Return a hub's competition, which must have started."""
    game = play.game_of(hub)
    if not isinstance(game, Hub):
        raise RefusedError("No competition is being played here. Open one with /tournament host.")
    return game


def join_late(hub: Session, person: Person, pick: Entrant) -> None:
    """Enter a member from the next round on. One who was in it before keeps their seat and their points."""
    lobby.require_welcome(hub, person)
    rules = rules_of(hub)
    if (seat := hub.seat_of(person.id)) is None:
        rules.join(pick)
        member = hub.enrol(person)
        hub.set_name(member, lobby.unique_name(hub, person.name))
        hub.seat(Seat(member), pick)
    else:
        rules.rejoin(seat)
        member = hub.enrol(person)
    hub.attendance.presence[member] = Presence()
    hub.pass_host()
    play.log_progress(hub)


def withdraw(hub: Session, person: Person) -> None:
    """Take a member out of the rounds. A host who withdraws stays the host."""
    if (seat := hub.seat_of(person.id)) is None:
        raise RefusedError("You have not entered this competition, so there is nothing to withdraw from.")
    rules_of(hub).withdraw(seat)
    play.log_progress(hub)


def departed(hub: Session) -> list[int]:
    """List the entrants who left the hub or were erased, and whom the rules still count as in."""
    rules = rules_of(hub)
    return [seat for seat in range(len(hub.picks)) if not hub.attended(seat) and rules.status(seat) == "in"]
