"""Taking a member's seat away: at one table for a kick, and at all of a server's for a bar."""

from contextlib import suppress

from bot.errors import RefusedError
from bot.sessions import lobby, play
from bot.sessions.live.tables import OverError, Table, Tables
from bot.sessions.session import Person, Session
from bot.store.sessions import glances
from cogs.competition.rules.rules import Hub
from cogs.moderation.notes import Kicked


async def kick(tables: Tables, table: Table, by: Person, user_id: int) -> tuple[Session, Person]:
    """Put a member out of a table for good, and out of its competition, which would seat them again."""
    async with tables.change(table) as session:
        member = check_kick(session, by, user_id)
        _kick(session, by, user_id)
    if session.fixture:
        with suppress(OverError):
            async with tables.change(tables.find(session.fixture.hub)) as hub:
                if not hub.was_kicked(user_id):
                    _kick(hub, by, user_id)
    return session, member


async def unseat_barred(tables: Tables, guild_id: int, user_id: int, by: Person | None) -> int:
    """Take a barred member out of every live table of a server, and count those tables."""
    count = 0
    for glance in await glances(tables.database, [one.id for one in tables.by_guild.get(guild_id, ())], user_id):
        if not glance.knows_member:
            continue
        with suppress(OverError):
            async with tables.change(tables.find(glance.id)) as session:
                if _is_present(session, user_id) or _entered_seat(session, user_id) is not None:
                    _put_out(session, by, user_id, barred=True)
                    count += 1
    return count


async def check_bar(tables: Tables, guild_id: int, by: Person, user_id: int) -> None:
    """Refuse a bar that would decide a game of the moderator's own."""
    for glance in await glances(tables.database, [one.id for one in tables.by_guild.get(guild_id, ())], user_id):
        if glance.knows_member:
            with suppress(OverError):
                _require_impartial(await tables.committed(tables.find(glance.id)), by, user_id)


def _require_impartial(session: Session, by: Person, user_id: int) -> None:
    begun = (session.game is not None and session.mode is not Hub) or session.fixture is not None
    if begun and not session.mode.cooperative and session.seats_of(by.id) and session.seats_of(user_id):
        raise RefusedError("You are playing against that member. Ask another moderator, or leave the game first.")


def check_kick(session: Session, by: Person, user_id: int) -> Person:
    """Return the member who would be kicked, or refuse."""
    if session.status == "lobby" and not session.fixture:
        session.require_host(by, "kick a member")
    elif not by.moderator:
        raise RefusedError("Once play has begun, only a moderator can kick a member.")
    if user_id == by.id:
        raise RefusedError("You cannot kick yourself. /game leave gives up your seat.")
    if session.was_kicked(user_id):
        raise RefusedError("That member has been kicked from this table already.")
    # One who has left can be kicked, or leaving and joining again would dodge it.
    if (member := session.member_of(user_id)) is None or member not in session.attendance.presence:
        raise RefusedError("That member has no seat at this table. /settings bar keeps someone out of every game.")
    _require_impartial(session, by, user_id)
    return session.members[member]


def _kick(session: Session, by: Person, user_id: int) -> None:
    if (member := session.member_of(user_id)) is not None:
        session.attendance.kicked += (member,)
        _put_out(session, by, user_id, barred=False)


def _is_present(session: Session, user_id: int) -> bool:
    presence = session.presence_of(user_id)
    return presence is not None and not presence.left


def _entered_seat(session: Session, user_id: int) -> int | None:
    """Give a member's seat in a competition's standings, from which one who has withdrawn could still win it."""
    game, seat = session.game, session.seat_of(user_id)
    entered = isinstance(game, Hub) and seat is not None and not game.state.ending and game.status(seat) != "removed"
    return seat if entered else None


def _put_out(session: Session, by: Person | None, user_id: int, *, barred: bool) -> None:
    member = session.member_of(user_id)
    assert member is not None
    if session.game:
        session.note(Kicked(member, by and _enrol_moderator(session, by), barred))
    if isinstance(session.game, Hub) and (seat := _entered_seat(session, user_id)) is not None:
        session.game.remove(seat)
    if _is_present(session, user_id):
        lobby.vacate(session, member)
    elif session.game:
        play.log_progress(session)


def _enrol_moderator(session: Session, moderator: Person) -> int:
    """Give a moderator a number at the table, so that its log can name them until they are erased."""
    if session.member_of(moderator.id) is None:
        session.attendance.moderators += (session.enrol(moderator),)
    return session.enrol(moderator)
