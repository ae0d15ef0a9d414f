"""Keeping barred members out, and taking a seat away: at one table for a kick, and at all of a server's for a bar."""

import logging
from contextlib import suppress

from bot.chat.events import Admitting, PlayerArrived
from bot.chat.house import House
from bot.errors import RefusedError, StoreError
from bot.language import later
from bot.sessions import lobby, play
from bot.sessions.live.tables import OverError, Table, Tables
from bot.sessions.notes import Kicked
from bot.sessions.policy import policy_of
from bot.sessions.session import Person, Session
from bot.store.sessions import glances
from cogs.league.store.hidden import among

BARRED = later("You are barred from this server's games. You can still watch, and a moderator can lift the bar.")
log = logging.getLogger(__name__)


async def admit(house: House, event: Admitting) -> None:
    """Refuse a barred member, or a challenge to one. Other tables open without inviting those barred."""
    person, opening = event.reply.person, event.opening
    invited = opening.invited if opening else ()
    barred = await among(house.database, event.reply.guild_id, [person.id, *(one.id for one in invited)])
    if person.id in barred:
        raise RefusedError(BARRED)
    if barred and opening and opening.reserved:
        name = next(one.own_name for one in invited if one.id in barred)
        raise RefusedError("{name} is barred from this server's games. Challenge someone else.", name=name)
    if barred and opening:
        event.opening = opening._replace(invited=[one for one in invited if one.id not in barred])


async def unseat_if_barred(house: House, event: PlayerArrived) -> None:
    """Catch a member who sat down just as they were barred, or whose seat a crash left to them."""
    reply, session = event.reply, event.session
    try:
        if await among(house.database, session.guild_id, [reply.person.id]):
            await unseat_barred(house.tables, session.guild_id, reply.person.id, None)
    except StoreError as error:
        log.warning("session %s: a bar could not be looked up or applied: %s", session.id, error)


async def kick(tables: Tables, table: Table, by: Person, user_id: int) -> tuple[Session, Person]:
    """Put a member out of a table for good, and out of its competition, which would seat them again."""
    async with tables.change(table) as session:
        member = check_kick(session, by, user_id)
        _kick(session, by, user_id)
    if hub_id := policy_of(session).hub_id:
        with suppress(OverError):
            async with tables.change(tables.find(hub_id)) as hub:
                if not hub.was_kicked(user_id):
                    _kick(hub, by, user_id)
    return session, member


async def unseat_barred(tables: Tables, guild_id: int, user_id: int, by: Person | None) -> int:
    """Take a barred member out of every live table of a server, and count those tables."""
    count = 0
    for session_id in await _sessions_knowing(tables, guild_id, user_id):
        with suppress(OverError):
            async with tables.change(tables.find(session_id)) as session:
                if _is_present(session, user_id) or _entered_seat(session, user_id) is not None:
                    _put_out(session, by, user_id, barred=True)
                    count += 1
    return count


async def check_bar(tables: Tables, guild_id: int, by: Person, user_id: int) -> None:
    """Refuse a bar that would decide a game of the moderator's own."""
    for session_id in await _sessions_knowing(tables, guild_id, user_id):
        with suppress(OverError):
            _require_impartial(await tables.committed(tables.find(session_id)), by, user_id)


async def _sessions_knowing(tables: Tables, guild_id: int, user_id: int) -> list[int]:
    live = [table.id for table in tables.by_guild.get(guild_id, ())]
    return [glance.id for glance in await glances(tables.database, live, user_id) if glance.knows_member]


def _require_impartial(session: Session, by: Person, user_id: int) -> None:
    begun = (session.game is not None and not session.mode.hub) or policy_of(session).drawn
    if begun and not session.mode.cooperative and session.seats_of(by.id) and session.seats_of(user_id):
        raise RefusedError("You are playing against that member. Ask another moderator, or leave the game first.")


def check_kick(session: Session, by: Person, user_id: int) -> Person:
    """Return the member who would be kicked, or refuse."""
    if session.status == "lobby" and not policy_of(session).drawn:
        session.require_host(by, later("kick a member"))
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
    """Return a member's seat in a competition's standings, from which one who has withdrawn could still win it."""
    seat = session.seat_of(user_id)
    return seat if session.game and seat is not None and session.game.can_expel(seat) else None


def _put_out(session: Session, by: Person | None, user_id: int, *, barred: bool) -> None:
    member = session.member_of(user_id)
    assert member is not None
    if session.game:
        session.note(Kicked(member, by and _enrol_moderator(session, by), barred))
    if session.game and (seat := _entered_seat(session, user_id)) is not None:
        session.game.expel(seat)
    if _is_present(session, user_id):
        lobby.vacate(session, member)
    elif session.game:
        play.log_progress(session)


def _enrol_moderator(session: Session, moderator: Person) -> int:
    """Give a moderator a number at the table, so that its log can name them until they are erased."""
    if session.member_of(moderator.id) is None:
        session.attendance.moderators += (session.enrol(moderator),)
    return session.enrol(moderator)
