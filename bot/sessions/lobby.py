"""Before the game: taking seats and starting."""

import unicodedata
from typing import Any, NamedTuple

from bot.content.shipped import bot_names
from bot.content.text import LONGEST_NAME, checked_name
from bot.errors import RefusedError
from bot.games.dice import Dice
from bot.language import later, translated
from bot.sessions import check_in, play, waiting_list
from bot.sessions.notes import Paced
from bot.sessions.policy import policy_of
from bot.sessions.session import Person, Presence, Seat, Session


class FullError(RefusedError):
    """A casual lobby has no seat left, so a further table may be offered."""


class Entry(NamedTuple):
    """The name and pick that someone joins with. The table chooses whichever is None."""

    name: str | None = None
    pick: Any = None


def entry_of(session: Session, member: int, pick: Any) -> Entry:
    """Return what a member takes to a rematch. A name that they did not choose is read afresh from the server."""
    person = session.members[member]
    chosen = session.attendance.presence[member].named or not person.server_name
    return Entry(person.name if chosen else None, pick)


def kept_for(session: Session) -> list[int]:
    """List the members for whom seats are being kept."""
    attendance = session.attendance
    return [member for member, one in attendance.presence.items() if one.invited] if attendance.reserved else []


def _require_unreserved(session: Session) -> None:
    if waiting := kept_for(session):
        raise RefusedError(
            "The free seat is kept for {name}, who has yet to accept or decline.", name=session.name_of(waiting[0])
        )


def is_invited(session: Session, person: Person) -> bool:
    presence = session.presence_of(person.id)
    return session.status == "lobby" and presence is not None and presence.invited


def require_lobby(session: Session) -> None:
    if session.status != "lobby":
        raise RefusedError("This game has already started. Watch along, or open another table with /play.")


def require_undrawn(session: Session) -> None:
    """Refuse a newcomer at a table whose seats a competition has drawn."""
    if (policy := policy_of(session)).drawn:
        raise RefusedError(policy.when_full)


def require_welcome(session: Session, person: Person) -> None:
    if session.was_kicked(person.id):
        raise RefusedError("You were kicked from this table, which goes for its rematches too. /play opens another.")


def _dice(session: Session) -> Dice:
    return Dice(session.seed, f"lobby {session.revision} {len(session.picks)}")


def _next_pick(session: Session, entry: Entry, dice: Dice) -> Any:
    seating = session.seating
    if waiting_list.is_needed(session):
        waiting_list.require_room(session)
    elif len(session.picks) >= (most := seating.limits()[1]):
        policy = policy_of(session)
        error = FullError if policy.casual else RefusedError
        raise error(policy.when_full, seats=most)
    return seating.newcomer(session.picks, dice) if entry.pick is None else seating.admit(entry.pick, session.picks)


def other_picks(session: Session, seat: int) -> list[Any]:
    return session.picks[:seat] + session.picks[seat + 1 :]


def bot_seats(session: Session) -> list[int]:
    return [nth for nth, seat in enumerate(session.attendance.seats) if seat.member is None]


def _likeness(name: str) -> str:
    """Reduce a name to what tells it apart on a screen: not its case, its letters' width or its invisible joiners."""
    return "".join(one for one in unicodedata.normalize("NFKC", name).casefold() if unicodedata.category(one) != "Cf")


def unique_name(session: Session, wanted: str, own_seat: int | None = None) -> str:
    """Add a number to a name that is already at the table, since display names need not be unique."""
    taken, name, nth = {_likeness(one) for seat, one in enumerate(session.names()) if seat != own_seat}, wanted, 1
    taken |= {_likeness(session.name_of(member)) for member in session.attendance.waiting}
    while _likeness(name) in taken:
        nth += 1
        name = f"{wanted[: LONGEST_NAME - len(str(nth)) - 1]} {nth}"
    return name


def join(session: Session, person: Person, entry: Entry) -> None:
    """Seat a member. At a full table a bot gives up its seat, and a full competition has a waiting list."""
    require_lobby(session)
    require_welcome(session, person)
    require_undrawn(session)
    if check_in.strike(session, session.member_of(person.id)):  # Joining again is as good as checking in.
        return
    if place := waiting_list.place_of(session, person.id):
        raise RefusedError("You are number {place} on the waiting list already. Leave takes you off it.", place=place)
    if session.seats_of(person.id):
        raise RefusedError(policy_of(session).when_seated)
    if not is_invited(session, person):
        _require_unreserved(session)
    if len(session.picks) >= session.seating.limits()[1] and (bots := bot_seats(session)):
        session.unseat(bots[-1])
    member = session.member_of(person.id)
    if member is not None and is_invited(session, person):
        kept = entry_of(session, member, session.kept_picks.get(member))
        entry = Entry(entry.name or kept.name, kept.pick if entry.pick is None else entry.pick)
    # Each member has their own dice, so that leaving and joining again rolls nothing new.
    dice = Dice(session.seed, f"entrant {session.attendance.enrolled if member is None else member}")
    pick = _next_pick(session, entry, dice)
    member = session.enrol(person)
    session.set_person(member, person._replace(name=unique_name(session, entry.name or person.name)))
    session.attendance.presence[member] = Presence(named=entry.name is not None)
    if waiting_list.is_needed(session):
        waiting_list.add(session, member, pick)
    else:
        session.seat(Seat(member), pick)


def choose(session: Session, person: Person, choice: str, entry: Entry) -> None:
    """Change a member's pick, seating them first if need be."""
    require_lobby(session)
    if not session.seats_of(person.id):
        if waiting_list.is_needed(session):
            raise RefusedError("This competition is full. Press Join for a place on its waiting list.")
        join(session, person, entry)
    seat = session.seats_of(person.id)[0]
    session.set_pick(seat, session.seating.choose(session.picks[seat], other_picks(session, seat), choice))


def seated_member(session: Session, person: Person) -> int:
    require_lobby(session)
    member = session.member_of(person.id)
    if member is None or not session.seats_of(person.id):
        raise RefusedError("You have no seat here yet. Press Join first.")
    return member


def reenter(session: Session, person: Person, entry: Entry) -> None:
    """Change the name and pick of a member who is already seated."""
    member, seat = seated_member(session, person), session.seats_of(person.id)[0]
    session.set_pick(seat, session.seating.admit(entry.pick, other_picks(session, seat)))
    if entry.name:
        session.set_name(member, unique_name(session, entry.name, seat))
        session.attendance.presence[member].named = True


def rename(session: Session, person: Person, typed: str) -> None:
    member, name = seated_member(session, person), checked_name(typed)
    if unique_name(session, name, session.seats_of(person.id)[0]) != name:
        raise RefusedError("Someone at this table already has that name. Choose another.")
    session.set_name(member, name)
    session.attendance.presence[member].named = True


def decline(session: Session, person: Person) -> None:
    require_lobby(session)
    if not is_invited(session, person):
        raise RefusedError("You have no invitation here to decline. If you have a seat, Leave gives it up.")
    leave(session, person)


def leave(session: Session, person: Person) -> None:
    """Give up a seat, in a lobby or in a game."""
    member, presence = session.member_of(person.id), session.presence_of(person.id)
    if member is None or presence is None or presence.left:
        raise RefusedError("You have no seat at this table, so there is nothing to leave.")
    presence.declined = presence.invited
    entered = session.status == "lobby" and (session.seats_of(person.id) or member in session.attendance.waiting)
    if entered and member == session.attendance.host and session.seating.host_may_watch():
        _free_place(session, member)
    else:
        vacate(session, member)


def _free_place(session: Session, member: int) -> None:
    """Take a member's seat in a lobby, or their place in line, and pass it on."""
    if Seat(member) in (seats := session.attendance.seats):
        session.unseat(seats.index(Seat(member)))
    check_in.strike(session, member)
    waiting_list.remove(session, member)
    waiting_list.fill(session)


def vacate(session: Session, member: int) -> None:
    """Remove a member from the table permanently."""
    attendance = session.attendance
    if session.status != "lobby":
        play.leave(session, member)
        return
    _free_place(session, member)
    attendance.presence[member].left, attendance.presence[member].invited = True, False
    session.pass_host()
    if attendance.presence[attendance.host].left:
        session.end("abandoned")


def leave_lobby(session: Session, person: Person) -> None:
    """Leave, unless the game has begun: a late click on the lobby must not forfeit it."""
    require_lobby(session)
    leave(session, person)


def seat_bot(session: Session, entry: Entry) -> None:
    pick, taken = _next_pick(session, entry, _dice(session)), session.names()
    name = entry.name or session.seating.bot_name(pick)
    name = name or _dice(session).pick([name for name in bot_names() if translated(name) not in taken])
    session.seat(Seat(None, unique_name(session, name)), pick)


def add_bot(session: Session, person: Person) -> None:
    require_lobby(session)
    session.require_host(person, later("add a bot"))
    _require_unreserved(session)
    seat_bot(session, Entry())


def remove_bot(session: Session, person: Person) -> None:
    require_lobby(session)
    session.require_host(person, later("remove a bot"))
    if not (bots := bot_seats(session)):
        raise RefusedError("No bot is seated here.")
    session.unseat(bots[-1])


def start(session: Session, person: Person) -> None:
    require_lobby(session)
    session.require_host(person, later("start the game"))
    _require_unreserved(session)
    begin(session)


def expire(session: Session, now: float) -> None:
    """Close or start a lobby whose clock has run out, as its policy decides, once any check-in is over."""
    if check_in.advance(session, now):
        return
    policy_of(session).call_time()
    if session.status == "lobby":
        begin(session)


def begin(session: Session) -> None:
    """Start the game, with bots in any seats that it cannot do without, and as company for a lone player."""
    seating, attendance = session.seating, session.attendance
    waiting_list.close(session)
    wanted = seating.company() if attendance.company and len(session.picks) == 1 else seating.limits()[0]
    while seating.bots and len(session.picks) < wanted:
        seat_bot(session, Entry())
    options, order = seating.arrange(session.picks, Dice(session.seed, "seats"))
    game = session.mode(session.seed, session.content, options, [pick for _, pick in order])
    session.start(game, [Seat(attendance.host) if one is None else attendance.seats[one] for one, _ in order])
    if attendance.pace != "live":
        session.note(Paced(attendance.pace))
    play.log_progress(session)
