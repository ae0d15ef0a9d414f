"""The description of a new table, and making a lobby from it."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.content.shipped import content_of, stock_options
from bot.games.game import Mode
from bot.sessions.competition import Competition
from bot.sessions.lobby import Entry, begin, join, seat_bot, set_options
from bot.sessions.notes import Pace
from bot.sessions.session import Person, Presence, Session


class Opening(NamedTuple):
    """The set-up of a new table. If it is `reserved`, only the invited may take its free seats."""

    mode: Mode
    options: Any
    pace: Pace = "live"
    entry: Entry = Entry()
    bots: Sequence[Entry] = ()
    invited: Sequence[Person] = ()
    authors: dict[str, int] | None = None
    reserved: bool = False
    competition: Competition | None = None


def usual_opening(mode: Mode) -> Opening:
    return Opening(mode, stock_options(mode))


def open_lobby(
    opening: Opening, guild_id: int, channel_id: int, host: Person, now: float, turn_seconds: float
) -> Session:
    """Make a lobby, seating the host if they are a member. A game that is only watched starts at once."""
    moment = int(now * 1000)
    session = Session(
        moment << 20 | secrets.randbits(20), guild_id, channel_id, moment, opening.mode, secrets.token_hex(16),
        content_of(opening.mode), opening.options, turn_seconds, competition=opening.competition,
    )  # fmt: skip
    attendance = session.attendance
    attendance.pace, attendance.host = opening.pace, session.enrol(host)
    attendance.presence[attendance.host] = Presence()
    session.authors = dict(opening.authors or {})
    set_options(session, host, opening.options)
    if host.is_member and not session.seating.watched:
        join(session, host, opening.entry)
    for bot in opening.bots:
        seat_bot(session, bot)
    for person in opening.invited:
        attendance.presence.setdefault(session.enrol(person), Presence(invited=True))
    attendance.reserved = opening.reserved
    if session.seating.watched:
        begin(session)
    return session


def rematch(session: Session, person: Person, *, invite: bool = True) -> Opening:
    """Describe another table like this one, for one of its players or for a newcomer."""
    draft, entry, bots, others = session.as_draft(), Entry(), [], []
    for seat, pick in zip(draft.seats, draft.picks, strict=True):
        if seat.member is None:
            bots.append(Entry(seat.bot_name, pick))
        elif (member := session.members.get(seat.member)) and member.id == person.id:
            entry = Entry(member.name, pick)
        elif member and not session.attendance.presence[seat.member].left:
            others.append(member)
    if not invite:
        bots, others = [], []
    return Opening(
        session.mode, draft.options, draft.pace, entry, bots, others, session.authors, session.attendance.reserved
    )


def under_rules(opening: Opening, mode: Mode) -> Opening:
    """Turn a rematch into a first game of other rules, with the same players."""
    if opening.mode.seating.watched:
        return usual_opening(mode)._replace(bots=[Entry()])
    alike = mode.types.pick is opening.mode.types.pick
    entry, *bots = [one if alike else Entry(one.name) for one in (opening.entry, *opening.bots)]
    return usual_opening(mode)._replace(entry=entry, bots=bots, invited=opening.invited)
