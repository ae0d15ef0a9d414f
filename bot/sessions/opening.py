"""The description of a new table, and making a lobby from it."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.content.shipped import content_of
from bot.games.game import Mode
from bot.language import language
from bot.sessions.competition import Competition
from bot.sessions.lobby import Entry, begin, entry_of, join, require_welcome, seat_bot
from bot.sessions.lobby_options import set_options
from bot.sessions.notes import Pace
from bot.sessions.session import BY_POST_SECONDS, Person, Presence, Readiness, Session


class Opening(NamedTuple):
    """The set-up of a new table. If it is `reserved`, only the invited may take its free seats.

    `kept` has what invited and seated members get back, and `unpinged` those to invite silently, both by user id.
    With `company`, a host who starts alone gets as many bots as make the game lively, and not only the fewest.
    `seated` members get a seat without asking for one. `turn_seconds` takes the place of the server's turn clock.
    `overflow_of` is the id of a full lobby: all whom it turns away share one further table.
    `kicked` members were put out of the table that this is a rematch of, and may not join.
    A `solo` game has no lobby: it starts at once, and nobody is asked to come.
    `clock` is the seconds that the host chose for a turn, or 0 for the server's.
    `readiness` has the Ready hours that seated members bring from a table that was lost, by user id.
    `language` is that of its public messages, and by default the one being spoken.
    """

    mode: Mode
    options: Any
    pace: Pace = "live"
    entry: Entry = Entry()
    bots: Sequence[Entry] = ()
    invited: Sequence[Person] = ()
    authors: dict[str, int] | None = None
    reserved: bool = False
    competition: Competition | None = None
    kept: Mapping[int, Entry] = {}
    unpinged: frozenset[int] = frozenset()
    company: bool = False
    seated: Sequence[Person] = ()
    turn_seconds: float | None = None
    overflow_of: int = 0
    kicked: Sequence[Person] = ()
    solo: bool = False
    clock: int = 0
    readiness: Mapping[int, Readiness] = {}
    language: str = ""

    @property
    def by_post(self) -> bool:
        return self.clock >= BY_POST_SECONDS


def usual_opening(mode: Mode) -> Opening:
    return Opening(mode, mode.seating(content_of(mode), mode.types.options()).recommended())


def open_lobby(
    opening: Opening, guild_id: int, channel_id: int, host: Person, now: float, turn_seconds: float
) -> Session:
    """Make a lobby, seating the host if they are a member. A game that is only watched starts at once."""
    moment = int(now * 1000)
    session = Session(
        moment << 20 | secrets.randbits(20), guild_id, channel_id, moment, opening.mode, secrets.token_hex(16),
        content_of(opening.mode), opening.options, opening.turn_seconds or opening.clock or turn_seconds,
    )  # fmt: skip
    attendance = session.attendance
    attendance.pace, attendance.host = opening.pace, session.enrol(host)
    attendance.presence[attendance.host] = Presence()
    attendance.language = opening.language or language()
    session.authors = dict(opening.authors or {})
    set_options(session, host, opening.options)
    if host.is_member and not session.seating.watched:
        join(session, host, opening.entry)
    for person in opening.seated:
        join(session, person, opening.kept.get(person.id, Entry()))
    for member, person in session.members.items():
        attendance.presence[member].readiness = opening.readiness.get(person.id)
    session.competition = opening.competition  # After the seating, since a competition's table lets nobody join.
    for bot in opening.bots[: session.seating.limits()[1] - len(session.picks)]:
        seat_bot(session, bot)
    for person in opening.invited:
        _invite(session, person, opening.kept.get(person.id, Entry()), unpinged=person.id in opening.unpinged)
    attendance.reserved, attendance.company = opening.reserved, opening.company
    attendance.overflow_of = opening.overflow_of
    attendance.clock = opening.clock
    attendance.kicked = tuple(map(session.enrol, opening.kicked))
    if session.seating.watched or opening.solo:
        begin(session)
    return session


def _invite(session: Session, person: Person, kept: Entry, *, unpinged: bool) -> None:
    member = session.enrol(person)
    session.attendance.presence.setdefault(member, Presence(invited=True, named=bool(kept.name), unpinged=unpinged))
    if kept.pick is not None:
        session.kept_picks[member] = kept.pick


def rematch(session: Session, person: Person, *, invite: bool = True) -> Opening:
    """Describe another table like this one. Only one of its players, or its host, invites the others to it."""
    require_welcome(session, person)
    draft, bots, entries = session.as_draft(), [], {}
    for seat, pick in zip(draft.seats, draft.picks, strict=True):
        if seat.member is None:
            bots.append(Entry(seat.bot_name, pick))
        elif seat.member in session.members:
            entries[seat.member] = entry_of(session, seat.member, pick)
    presser = session.member_of(person.id)
    entry = Entry() if presser is None else entries.get(presser, Entry())
    fresh = Opening(session.mode, draft.options, draft.pace, entry, bots if invite else (), authors=session.authors)
    fresh = fresh._replace(clock=session.attendance.clock)
    if not invite or (presser not in entries and presser != session.attendance.host):
        return fresh
    others = [member for member in entries if member != presser and not session.attendance.presence[member].left]
    return fresh._replace(
        invited=[session.members[member] for member in others],
        kept={session.members[member].id: entries[member] for member in others},
        reserved=session.attendance.reserved,
        company=session.attendance.company,
        kicked=[session.members[member] for member in session.attendance.kicked if member in session.members],
    )


def under_rules(opening: Opening, mode: Mode) -> Opening:
    """Turn a rematch into a first game of other rules, with the same players."""
    if opening.mode.seating.watched:
        return usual_opening(mode)._replace(bots=[Entry()], clock=opening.clock)

    def carried(entry: Entry) -> Entry:
        return entry if mode.types.pick is opening.mode.types.pick else Entry(entry.name)

    return usual_opening(mode)._replace(
        entry=carried(opening.entry),
        bots=[carried(bot) for bot in opening.bots],
        invited=opening.invited,
        kicked=opening.kicked,
        clock=opening.clock,
        kept={user_id: carried(entry) for user_id, entry in opening.kept.items()},
    )
