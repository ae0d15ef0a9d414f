"""Which seats are open and to whom, and handing one over."""

from bot.errors import RefusedError
from bot.games.game import Event
from bot.games.munchkin.backstab.rules import Backstab
from bot.language import tr
from bot.sessions.lobby import unique_name
from bot.sessions.notes import SeatTaken
from bot.sessions.policy import policy_of
from bot.sessions.session import Person, Presence, Seat, Session
from cogs.league.backings import Backings

OPEN_ROUNDS = 3


class SeatsClosed(Event, frozen=True):
    """The host closed the bots' seats to newcomers."""


def seats_taken(session: Session) -> int:
    return sum(isinstance(event, SeatTaken) for event in session.log)


def why_closed(session: Session) -> str | None:
    """Say why nobody may take a seat at this table, if that is so."""
    game, attendance = session.game, session.attendance
    if not (session.live and isinstance(game, Backstab) and policy_of(session).casual) or attendance.reserved:
        return tr("Seats can be taken only in a casual game of Backstab that is under way.")
    if game.view(None).table.round > OPEN_ROUNDS:
        return tr(
            "Too late: seats can be taken only in the first {open_rounds} rounds. /play opens another table.",
            open_rounds=OPEN_ROUNDS,
        )
    members = sum(seat.member is not None for seat in attendance.seats)
    if members - seats_taken(session) != 1:
        return tr("Seats can be taken only in a game that one member began alone.")
    if members == len(attendance.seats):
        return tr("Too late: the last bot's seat has been taken. /play opens another table.")
    if SeatsClosed() in session.log:
        return tr("The host has closed this game to newcomers. /play opens another table.")
    return None


def why_refused(session: Session, user_id: int) -> str | None:
    """Say why this member may not take a seat, if that is so. Bars are left to the `Admitting` event."""
    if session.was_kicked(user_id):
        return tr("You were kicked from this table, so you cannot take a seat at it.")
    if presence := session.presence_of(user_id):
        return (
            tr("You left this table, so you cannot take a seat at it.")
            if presence.left
            else tr("You already have a seat.")
        )
    if user_id in session.attached[Backings]:
        return tr("You have backed a side in this game, so you cannot play in it.")
    return why_closed(session)


def take(session: Session, person: Person) -> SeatTaken:
    """Give a member the seat of the best-placed bot, and make the game unrated for everyone at the table."""
    if why := why_refused(session, person.id):
        raise RefusedError(why)
    attendance, seat = session.attendance, _best_bot(session)
    bot, member = attendance.seats[seat], session.enrol(person)
    session.set_person(member, person._replace(name=unique_name(session, person.name)))
    attendance.seats[seat] = Seat(member)
    attendance.presence[member] = Presence()
    attendance.moderators = tuple(one for one in attendance.moderators if one != member)
    attendance.unrated = tuple(sorted(attendance.presence))
    draft = session.as_draft()  # A rematch invites the member, in that bot's place.
    session.draft = draft._replace(seats=[Seat(member) if one == bot else one for one in draft.seats])
    session.unsaved.plan = True
    session.note(taken := SeatTaken(seat, member, bot.bot_name))
    session.pass_host()
    return taken


def _best_bot(session: Session) -> int:
    assert isinstance(session.game, Backstab)
    players = session.game.view(None).table.players
    bots = [nth for nth, seat in enumerate(session.attendance.seats) if seat.member is None]
    return max(bots, key=lambda nth: (players[nth].hp > 0, players[nth].level, players[nth].force))


def close(session: Session, person: Person) -> None:
    session.require_host(person, tr("close the seats"))
    if why_closed(session):
        raise RefusedError("This game's seats are closed already.")
    session.note(SeatsClosed())
