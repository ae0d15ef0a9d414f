"""Turning a session into database rows, and back.

States and events know seats by number. Member ids and typed text are only in rows that carry the member's id.
"""

from functools import cache, lru_cache, reduce
from operator import or_
from typing import Any, cast

import msgspec
from msgspec import Struct, field, msgpack

from bot.content.line_history import LineHistory
from bot.errors import InputError
from bot.games.game import Mode
from bot.games.record import Move
from bot.games.registry import find_mode
from bot.sessions.competition import Competition
from bot.sessions.notes import NOTES, Pace
from bot.sessions.preferences import TablePreferences
from bot.sessions.session import Attendance, Draft, Person, Seat, Session, Status
from bot.sessions.typed_names import NOBODY, map_names, replacement_name
from bot.store import personal
from bot.store import sessions as sql
from bot.store.engines.base import Statement


class _Plan(Struct):
    """A session's stored set-up. Each name in its options is replaced by the number of a row in `labels`."""

    version: int
    seed: str
    turn_seconds: float
    content: bytes
    options: Any
    picks: list[Any]
    draft: tuple[Any, list[Any], list[Seat], Pace] | None
    saved_options: dict[str, Any] = field(default_factory=dict, name="shelf")
    preferences: TablePreferences = field(default=TablePreferences(), name="manners")
    competition: Competition | None = field(default=None, name="cup")
    kept_picks: dict[int, Any] = {}
    heard: LineHistory | None = None


def statements(session: Session, wait_seconds: float) -> list[Statement]:
    """Return the statements that store the session's present revision."""
    unsaved, written = session.unsaved, []
    if unsaved.plan:
        numbers = {name: number for number, name in enumerate(session.authors)}
        head = sql.Head(
            session.id, session.guild_id, session.channel_id, session.mode.game, session.mode.rules, session.status,
            session.opened_at, session.ended_at, msgpack.encode(_plan(session, numbers)),
        )  # fmt: skip
        written += sql.create(head) if session.revision == 1 else []
        written.append(sql.put_head(head))
        names = [(number, session.authors[name], name) for name, number in numbers.items()]
        written += sql.put_labels(session.id, session.guild_id, names)
    for member in unsaved.members:
        person = session.members[member]
        called = person.name, person.server_name, person.username
        written.append(sql.put_member(session.id, member, session.guild_id, person.id, called))
    if unsaved.moves or unsaved.events:
        written.append(step(session))
    game = session.game.save() if session.game else None
    written.append(
        sql.put_state(session.id, session.revision, int(wait_seconds * 1000), msgpack.encode(session.attendance), game)
    )
    written += unsaved.also
    if unsaved.plan or unsaved.members:  # These name members, and one may have been erased since the session was read.
        written.append(personal.require_no_notice(session.id))
    return written


def step(session: Session) -> Statement:
    """Return the statement that logs the present revision's moves and events."""
    moves, events = msgpack.encode(session.unsaved.moves), msgpack.encode(session.unsaved.events)
    return sql.add_step(session.id, session.revision, session.guild_id, moves, events)


def _plan(session: Session, numbers: dict[str, int]) -> _Plan:
    def numbered(options: object) -> Any:
        return map_names(msgspec.to_builtins(options), numbers.get)

    draft, version = session.draft, session.mode.version_of(session.content, session.options)
    return _Plan(
        version, session.seed, session.turn_seconds, msgpack.encode(session.content), numbered(session.options),
        session.picks, draft and (numbered(draft.options), draft.picks, draft.seats, draft.pace),
        {rules: numbered(options) for rules, options in session.saved_options.items()},
        session.preferences, session.competition, session.kept_picks, session.heard,
    )  # fmt: skip


def restore(stored: sql.Stored) -> Session:
    head = stored.head
    mode, plan = find_mode(head.game, head.rules), msgpack.decode(head.plan, type=_Plan)
    if plan.version > mode.version:
        raise InputError("This game was started by a newer Jester.")
    names = {number: name for number, _, name in stored.labels}
    authors = {name: user_id for _, user_id, name in stored.labels}

    members = {
        number: Person(user_id, name, username=username, server_name=server_name)
        for number, user_id, name, server_name, username in stored.members
    }

    def name_of(number: int) -> str:
        if number not in names:
            names[number] = replacement_name(authors)
            authors[names[number]] = NOBODY
        return str(names[number])

    def options(data: Any, mode: Mode = mode) -> Any:
        return msgspec.convert(map_names(data, name_of), mode.types.options)

    def picks(data: list[Any]) -> list[Any]:
        return [msgspec.convert(pick, mode.types.pick) for pick in data]

    session = Session(
        head.id, head.guild_id, head.channel_id, head.opened_at, mode, plan.seed, _content(mode, plan.content),
        options(plan.options), plan.turn_seconds, plan.preferences, competition=plan.competition,
        picks=picks(plan.picks), attendance=msgpack.decode(stored.seating, type=Attendance),
        members=members, heard=plan.heard,
        authors=authors, status=cast(Status, head.status), ended_at=head.ended_at, revision=stored.revision,
    )  # fmt: skip
    for rules, data in plan.saved_options.items():
        session.saved_options[rules] = options(data, find_mode(head.game, rules))
    session.kept_picks = {member: msgspec.convert(pick, mode.types.pick) for member, pick in plan.kept_picks.items()}
    if plan.draft:
        session.draft = Draft(options(plan.draft[0]), picks(plan.draft[1]), plan.draft[2], plan.draft[3])
    if stored.game is not None:
        session.game = mode(session.seed, session.content, session.options, session.picks)
        session.game.restore(stored.game)
    for moves, events in stored.steps:
        session.moves += msgpack.decode(moves, type=list[Move])
        session.log += _events(mode).decode(events)
    return session


@lru_cache(maxsize=32)
def _content(mode: Mode, saved: bytes) -> Any:
    """Share one copy among all the sessions that started with the same numbers."""
    return msgpack.decode(saved, type=mode.types.content)


@cache
def _events(mode: Mode) -> msgpack.Decoder[Any]:
    union: Any = reduce(or_, (*mode.types.events, *NOTES))
    return msgpack.Decoder(list[union])
