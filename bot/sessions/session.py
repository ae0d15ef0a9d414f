"""One table: the people at it, its lobby or game, and its log."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct

from bot.content.line_history import LineHistory
from bot.errors import RefusedError
from bot.games.game import AnyGame, Event, Mode
from bot.games.record import Move
from bot.games.seating import Seating
from bot.language import ENGLISH, languages, tr, translated
from bot.sessions.competition import Competition, Fixture, Terms
from bot.sessions.notes import Closed, Ending, Hosted, Pace
from bot.sessions.preferences import TablePreferences
from bot.store.engines.base import Statement

T = TypeVar("T")
Status = Literal["lobby", "playing"] | Ending
BY_POST_SECONDS = 3600
"""A table that chooses a turn of this length or more plays by post."""


class Person(NamedTuple):
    """A member of the server, or with id 0 the bot as a competition's host.

    At a table, `name` is the one that they go by there, and `server_name` stays what the server calls them.
    `server_name` and `username` are empty in sessions that were stored without them.
    """

    id: int
    name: str
    moderator: bool = False
    username: str = ""
    server_name: str = ""

    @property
    def own_name(self) -> str:
        """The name to use away from the table, as in the league."""
        return self.server_name or self.name

    @property
    def is_member(self) -> bool:
        return self.id != 0


class LastMove(Struct, frozen=True, array_like=True):
    """How many events and moves a game had when a member last moved in person, and which turn that left it in."""

    events: int
    moves: int
    turn: int | None


class Readiness(Struct, frozen=True, array_like=True):
    """When a member `first` and `last` pressed Ready, in how many separate `hours`, and when that last sent a ping."""

    first: int
    last: int = 0
    hours: int = 0
    called: int = 0


class Presence(Struct, array_like=True):
    """Whether a member is at the table. A bot holds the seats of one who is `away`, until they return.

    `missed_turn` is the game's number for the last turn that counted as a miss.
    `named` says that the member chose their name at this table, and `unpinged` that their invitation is silent.
    `ready` says that they have pressed Ready, at a competition's table. Over days, `readiness` keeps count.
    """

    misses: int = 0
    away: bool = False
    left: bool = False
    auto: bool = False
    invited: bool = False
    missed_turn: int | None = None
    named: bool = False
    unpinged: bool = False
    declined: bool = False
    ready: bool = False
    last_move: LastMove | None = None
    readiness: Readiness | None = None


class Seat(Struct, frozen=True, array_like=True):
    """A member's seat, by their number at this table, or a named bot's."""

    member: int | None
    bot_name: str = ""


class CheckIn(Struct, array_like=True):
    """The check-in for a start at `starts_at`, with the members who have yet to check in and yet to be told of it."""

    starts_at: int
    closes_at: int
    awaited: list[int] = []
    unreminded: list[int] = []


class Attendance(Struct, array_like=True):
    """The part of a session that can change with any click. It holds no member's id and no typed text.

    `overflow_of` is the id of the full lobby that this table was opened to relieve.
    `kicked` has the members who may not sit here, and `moderators` those who are known here only for putting one out.
    `unrated` has the members who earn nothing here, and against whom nothing is earned.
    `clock` is the seconds that this table chose for a turn, or 0 for the server's.
    `moved_to` is the thread in which a closed lobby goes on.
    `waiting` is a full competition's waiting list, and `promoted` has those who are yet to hear that they got a place.
    `promotions_told` counts the messages that have said so, which gives each its own nonce.
    `turned_away` has those who were still in line at the start, and are yet to hear so.
    `language` is the one that the table opened in.
    """

    seats: list[Seat] = []
    presence: dict[int, Presence] = {}
    host: int = 0
    enrolled: int = 0
    pace: Pace = "live"
    paused: bool = False
    marks: dict[str, str] = {}
    reserved: bool = False
    company: bool = False
    overflow_of: int = 0
    kicked: tuple[int, ...] = ()
    moderators: tuple[int, ...] = ()
    unrated: tuple[int, ...] = ()
    clock: int = 0
    moved_to: int = 0
    check_in: CheckIn | None = None
    waiting: list[int] = []
    promoted: list[int] = []
    promotions_told: int = 0
    turned_away: list[int] = []
    language: str = ENGLISH


class Draft(NamedTuple):
    """A lobby as it stood at the start, which a rematch begins from."""

    options: Any
    picks: list[Any]
    seats: list[Seat]
    pace: Pace


@dataclass(slots=True)
class Unsaved:
    """What the next commit must store. `plan` is set if the set-up changed; `also` joins the same transaction."""

    moves: list[Move] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    members: set[int] = field(default_factory=set)
    plan: bool = False
    starts_or_ends: bool = False
    also: list[Statement] = field(default_factory=list)


class Attachments:
    """What features keep for one session, by type. It is not stored with the session: see the `Loading` event."""

    def __init__(self) -> None:
        self._values: dict[type, Any] = {}

    def __getitem__(self, kind: type[T]) -> T:
        """Return the value of this type, which is made empty if there is none."""
        if kind not in self._values:
            self._values[kind] = kind()
        value: T = self._values[kind]
        return value

    def put(self, value: object) -> None:
        self._values[type(value)] = value


@dataclass(slots=True, eq=False)
class Session:
    """A lobby and then a game. Code that changes one raises any refusal before its first change.

    `saved_options` has the options of rules that the lobby has switched away from, for if it switches back.
    `kept_picks` has the pick that each member invited to a rematch had in the game before, or that one on the
    waiting list joined with.
    `heard` is what the server had heard from the Jester when the game began, if that is known.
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
    competition: Competition | None = None
    picks: list[Any] = field(default_factory=list)
    attendance: Attendance = field(default_factory=Attendance)
    members: dict[int, Person] = field(default_factory=dict)
    authors: dict[str, int] = field(default_factory=dict)
    status: Status = "lobby"
    ended_at: int | None = None
    draft: Draft | None = None
    saved_options: dict[str, Any] = field(default_factory=dict)
    kept_picks: dict[int, Any] = field(default_factory=dict)
    game: AnyGame | None = None
    revision: int = 0
    moves: list[Move] = field(default_factory=list)
    log: list[Event] = field(default_factory=list)
    unsaved: Unsaved = field(default_factory=Unsaved)
    heard: LineHistory | None = None
    attached: Attachments = field(default_factory=Attachments)

    @property
    def live(self) -> bool:
        return self.status in ("lobby", "playing")

    @property
    def language(self) -> str:
        """The language of the table's public messages. It never changes, since delivery counts their passages."""
        return self.attendance.language if self.attendance.language in languages() else ENGLISH

    @property
    def by_post(self) -> bool:
        return self.attendance.clock >= BY_POST_SECONDS

    @property
    def number(self) -> int:
        """The number of the present prompt; a lobby's is 0."""
        return self.game.number if self.game else 0

    @property
    def terms(self) -> Terms | None:
        """The terms of the competition that the session belongs to, if any."""
        return self.competition.terms if self.competition else None

    @property
    def fixture(self) -> Fixture | None:
        """The session's place in a competition that members play, if it is a table of one."""
        return self.competition.fixture if self.competition else None

    @property
    def seating(self) -> Seating[Any, Any, Any]:
        return self.mode.seating(self.content, self.options)

    @property
    def calls_score(self) -> bool:
        """Whether backing a side earns points, which takes a standard set-up and two rated members."""
        members = {seat.member for seat in self.attendance.seats} - {None, *self.attendance.unrated}
        return len(members) > 1 and (self.game is None or self.game.standard())

    @property
    def unrated_seats(self) -> list[int]:
        return [nth for nth, seat in enumerate(self.attendance.seats) if seat.member in self.attendance.unrated]

    def seat_of(self, user_id: int) -> int | None:
        """Return a member's first seat, even if they have left the game."""
        member, seats = self.member_of(user_id), self.attendance.seats
        return seats.index(Seat(member)) if member is not None and Seat(member) in seats else None

    def was_seated(self, user_id: int) -> bool:
        """Return whether a seat is a member's, or was until they left the game."""
        return self.seat_of(user_id) is not None

    def was_kicked(self, user_id: int) -> bool:
        return self.member_of(user_id) in self.attendance.kicked

    def member_of(self, user_id: int) -> int | None:
        return next((number for number, person in self.members.items() if person.id == user_id), None)

    def presence_of(self, user_id: int) -> Presence | None:
        member = self.member_of(user_id)
        return None if member is None else self.attendance.presence.get(member)

    def seats_of(self, user_id: int) -> list[int]:
        """List the seats that a member holds, or may reclaim."""
        member, presence = self.member_of(user_id), self.presence_of(user_id)
        if presence is None or presence.left:
            return []
        return [nth for nth, seat in enumerate(self.attendance.seats) if seat.member == member]

    def entrants_with(self, user_id: int) -> int:
        """Count the seats that there would be if a member had one."""
        member = self.member_of(user_id)
        return len(self.picks) + (member is None or Seat(member) not in self.attendance.seats)

    def presence_at(self, seat: int) -> Presence | None:
        member = self.attendance.seats[seat].member
        return None if member is None else self.attendance.presence[member]

    def attended(self, seat: int) -> bool:
        """Return whether a member, and not a bot, is playing the seat."""
        presence = self.presence_at(seat)
        return presence is not None and not presence.away and not presence.left

    def name_of(self, member: int) -> str:
        return self.members[member].name if member in self.members else tr("Someone")

    def names(self) -> list[str]:
        return [
            translated(seat.bot_name) if seat.member is None else self.name_of(seat.member)
            for seat in self.attendance.seats
        ]

    def usernames(self) -> list[str]:
        """Return each seat's username, which is empty for a bot or an erased member."""
        known: dict[int | None, str] = {member: person.username for member, person in self.members.items()}
        return [known.get(seat.member, "") for seat in self.attendance.seats]

    def enrol(self, person: Person) -> int:
        """Give a member their number at this table."""
        member = self.member_of(person.id)
        if member is None:
            member = self.attendance.enrolled
            self.attendance.enrolled += 1
            self.set_person(member, person)
        return member

    def set_person(self, member: int, person: Person) -> None:
        self.members[member] = person._replace(moderator=False)
        self.unsaved.members.add(member)

    def set_name(self, member: int, name: str) -> None:
        """Change what a member is called at this table, and nowhere else."""
        self.set_person(member, self.members[member]._replace(name=name))

    def recognise(self, person: Person) -> None:
        """Keep up with what the server calls a member. Their name at this table stays, so that the log reads true."""
        member = self.member_of(person.id)
        if member is not None and person.server_name:
            known = self.members[member]
            if (known.server_name, known.username) != (person.server_name, person.username):
                self.set_person(member, person._replace(name=known.name))

    def is_host(self, person: Person) -> bool:
        """Return whether someone may act as the host. Anyone may, at a table that every member has left."""
        forsaken = all(one.left for one in self.attendance.presence.values())
        return person.moderator or forsaken or self.member_of(person.id) == self.attendance.host

    def require_host(self, person: Person, action: str) -> None:
        if not self.is_host(person):
            if self.terms:
                raise RefusedError(translated(self.terms.when_not_host), action=tr(action))
            raise RefusedError(
                "Only the host, {name}, or a moderator can {action}.",
                name=self.name_of(self.attendance.host),
                action=tr(action),
            )

    def pass_host(self) -> None:
        """Hand the table to the longest-standing member who is still here, if its host is not."""
        attendance = self.attendance
        here = [member for member, one in attendance.presence.items() if not (one.left or one.away or one.invited)]
        if here and attendance.host not in here:
            attendance.host = here[0]
            if self.game and Seat(attendance.host) in attendance.seats:
                self.note(Hosted(attendance.seats.index(Seat(attendance.host))))

    def seat(self, seat: Seat, pick: Any) -> None:
        self.attendance.seats.append(seat)
        self.picks.append(pick)
        self.unsaved.plan = True

    def unseat(self, seat: int) -> None:
        del self.attendance.seats[seat], self.picks[seat]
        self.unsaved.plan = True

    def set_pick(self, seat: int, pick: Any) -> None:
        self.picks[seat], self.unsaved.plan = pick, True

    def reschedule(self, competition: Competition, also: list[Statement]) -> None:
        self.competition = competition
        self.unsaved.plan = True
        self.unsaved.also = also

    def start(self, game: AnyGame, seats: list[Seat]) -> None:
        """Turn the lobby into a game with these seats. Invitations that were not taken up lapse."""
        attendance = self.attendance
        self.draft, attendance.seats = self.as_draft(), seats
        attendance.presence = {member: one for member, one in attendance.presence.items() if not one.invited}
        self.options = game.options
        self.picks = [*game.picks]
        self.game = game
        self.status = "playing"
        self.saved_options = {}
        self.kept_picks = {}
        self.unsaved.plan = True
        self.unsaved.starts_or_ends = True

    def as_draft(self) -> Draft:
        return self.draft or Draft(self.options, self.picks, self.attendance.seats, self.attendance.pace)

    def record_move(self, move: Move) -> None:
        self.moves.append(move)
        self.unsaved.moves.append(move)

    def note_own_move(self, seat: int) -> None:
        """Remember where a game by post stood when a member moved, so that their next ping can tell the rest."""
        if self.by_post and self.game and (presence := self.presence_at(seat)):
            presence.last_move = LastMove(len(self.log), len(self.moves), self.game.turn_number())

    def note(self, *events: Event) -> None:
        self.log += events
        self.unsaved.events += events

    def end(self, why: Ending) -> None:
        if self.game and why != "finished":
            self.note(Closed(why))
        self.status = why
        self.unsaved.plan, self.unsaved.starts_or_ends = True, self.game is not None
