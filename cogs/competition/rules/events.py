"""What happens in a competition."""

from bot.games.game import Event
from cogs.competition.rules.state import Departure, Ending, Match, Round, Standing


class Begun(Event, frozen=True):
    """The start, with the size of the field and the rounds planned for it."""

    entrants: int
    planned: int


class Paired(Event, frozen=True):
    """A round began, with these entrants at each table."""

    round: int
    planned: int
    tables: tuple[tuple[int, ...], ...]
    byes: tuple[int, ...]


class GameWon(Event, frozen=True):
    """An entrant won a game of a match that goes on."""

    round: int
    table: int
    winner: int
    match: Match


class Decided(Event, frozen=True):
    """A table's match has its result. A ruling may decide the same table again."""

    round: int
    table: int
    match: Match


class Restarted(Event, frozen=True):
    """A table plays again: its whole match if the host `ordered` that, or else a game that had no result."""

    round: int
    table: int
    seats: tuple[int, ...]
    ordered: bool


class Entered(Event, frozen=True):
    """An entrant joined after the start, or came back `again`."""

    seat: int
    again: bool


class Departed(Event, frozen=True):
    """An entrant is out of the rounds to come."""

    seat: int
    why: Departure


class RoundEnded(Event, frozen=True):
    """Every table of a round is decided."""

    round: int
    results: Round
    standings: tuple[Standing, ...]


class Ended(Event, frozen=True):
    """The end, with the final standings."""

    why: Ending
    champion: int | None
    standings: tuple[Standing, ...]


EVENTS = Begun, Paired, GameWon, Decided, Restarted, Entered, Departed, RoundEnded, Ended
