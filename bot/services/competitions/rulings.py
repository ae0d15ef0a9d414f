"""What a host or a moderator may decide about a table. Each function changes a hub's locked session."""

from bot.services.competitions.entrants import rules_of
from bot.sessions import play
from bot.sessions.session import Person, Session


def award(hub: Session, by: Person, table: int, seat: int) -> None:
    hub.require_host(by, "award a table")
    rules_of(hub).award(table, seat)
    play.log_progress(hub)


def replay(hub: Session, by: Person, table: int) -> None:
    hub.require_host(by, "have a table replayed")
    rules_of(hub).replay(table)
    play.log_progress(hub)
