"""One table: the people at it, its lobby or game, and its log."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from bot.errors import RefusedError
from bot.games.game import AnyGame, Event, Mode
from bot.games.record import Move
from bot.games.seating import Seating
from bot.league.predictions import Predictions
from bot.sessions.notes import Closed, Ending, Pace
from bot.sessions.preferences import Lines, TablePreferences
from bot.store.engine import Statement

Status = Literal["lobby", "playing"] | Ending


class Person(NamedTuple):
    """A member of the server, as the chat knows them."""

    id: int
    name: str
    moderator: bool = False


class Presence(Struct, array_like=True):
    """How a member stands with the table. A bot holds the seats of one who is `away`, until they return."""

    misses: int = 0
    away: bool = False
    left: bool = False
    auto: bool = False
    invited: bool = False


class Seat(Struct, frozen=True, array_like=True):
    """A member's seat, by their number at this table, or a named bot's."""

    member: int | None
    bot_name: str = ""


class Attendance(Struct, array_like=True):
    """The part of a session that can change with any click. It holds no ids and no typed text."""

    seats: list[Seat] = []
    presence: dict[int, Presence] = {}
    host: int = 0
    enrolled: int = 0
    pace: Pace = "live"
    paused: bool = False
    marks: dict[str, str] = {}
    reserved: bool = False


class Draft(NamedTuple):
    """A lobby as it stood at the start, which a rematch begins from."""

    options: Any
    picks: list[Any]
    seats: list[Seat]
    pace: Pace


class Cup(Struct, frozen=True):
    """What makes a table a server's weekly cup: it starts by the clock, and may call a role to sign up."""

    starts_at: int
    role_id: int | None = None


@dataclass(slots=True)
class Unsaved:
    """What the next commit must add to the session's state, and any other statements that stand or fall with it."""

    moves: list[Move] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    members: set[int] = field(default_factory=set)
    plan: bool = False
    milestone: bool = False
    also: list[Statement] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Session:
    """A lobby and then a game. Code that changes one raises any refusal before its first change.

    `shelf` has the options of rules that the lobby has switched away from, for if it switches back.
    `lines` are the server's own for the Jester, as they were when the session was opened or read.
    """

    id: int
    guild_id: int
    channel_id: int
    opened_at: int
    mode: Mode
    seed: str
    content: Any
    options: Any
    turn_seconds: float
    preferences: TablePreferences = field(default_factory=TablePreferences)
    lines: Lines = field(default_factory=dict)
    cup: Cup | None = None
    picks: list[Any] = field(default_factory=list)
    attendance: Attendance = field(default_factory=Attendance)
    members: dict[int, Person] = field(default_factory=dict)
    authors: dict[str, int] = field(default_factory=dict)
    status: Status = "lobby"
    ended_at: int | None = None
    draft: Draft | None = None
    shelf: dict[str, Any] = field(default_factory=dict)
    game: AnyGame | None = None
    revision: int = 0
    moves: list[Move] = field(default_factory=list)
    log: list[Event] = field(default_factory=list)
    predictions: Predictions = field(default_factory=Predictions)
    unsaved: Unsaved = field(default_factory=Unsaved)

    @property
    def live(self) -> bool:
        return self.status in ("lobby", "playing")

    @property
    def number(self) -> int:
        """The number of the present prompt; a lobby's is 0."""
        return self.game.number if self.game else 0

    @property
    def seating(self) -> Seating[Any, Any, Any]:
        return self.mode.seating(self.content, self.options)

    def member_of(self, user_id: int) -> int | None:
        return next((number for number, person in self.members.items() if person.id == user_id), None)

    def seats_of(self, user_id: int) -> list[int]:
        """List the seats that a member holds, or may reclaim."""
        member = self.member_of(user_id)
        presence = None if member is None else self.attendance.presence.get(member)
        if presence is None or presence.left:
            return []
        return [nth for nth, seat in enumerate(self.attendance.seats) if seat.member == member]

    def presence_at(self, seat: int) -> Presence | None:
        member = self.attendance.seats[seat].member
        return None if member is None else self.attendance.presence[member]

    def attended(self, seat: int) -> bool:
        """Say whether a member, and not a bot, is playing the seat."""
        presence = self.presence_at(seat)
        return presence is not None and not presence.away and not presence.left

    def name_of(self, member: int) -> str:
        return self.members[member].name if member in self.members else "Someone"

    def names(self) -> list[str]:
        return [seat.bot_name if seat.member is None else self.name_of(seat.member) for seat in self.attendance.seats]

    def enrol(self, person: Person) -> int:
        """Give a member their number at this table."""
        member = self.member_of(person.id)
        if member is None:
            member = self.attendance.enrolled
            self.attendance.enrolled += 1
            self.call(member, person)
        return member

    def call(self, member: int, person: Person) -> None:
        self.members[member] = Person(person.id, person.name)
        self.unsaved.members.add(member)

    def is_host(self, person: Person) -> bool:
        return person.moderator or self.member_of(person.id) == self.attendance.host

    def require_host(self, person: Person, deed: str) -> None:
        if not self.is_host(person):
            if self.cup:
                raise RefusedError(f"This is the weekly cup, so only a moderator can {deed}.")
            raise RefusedError(f"Only the host, {self.name_of(self.attendance.host)}, or a moderator can {deed}.")

    def pass_host(self) -> None:
        """Hand the table to the longest-standing member who is still here, if its host is not."""
        attendance = self.attendance
        here = [member for member, one in attendance.presence.items() if not (one.left or one.away or one.invited)]
        if here and attendance.host not in here:
            attendance.host = here[0]

    def note(self, *events: Event) -> None:
        self.log += events
        self.unsaved.events += events

    def end(self, why: Ending) -> None:
        if self.game and why != "finished":
            self.note(Closed(why))
        self.status = why
        self.unsaved.plan, self.unsaved.milestone = True, self.game is not None
