"""All the members who find one lobby full land at the same further table."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.chat.house import House
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.sessions import lobby
from bot.sessions.live.tables import OverError, Table
from bot.sessions.opening import Opening, rematch
from bot.sessions.session import Person, Session
from bot.store.engines.base import Statement
from bot.store.sessions import glances

_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def further_table(full: Session, person: Person) -> Opening:
    """Describe the table for those whom a lobby has no room for."""
    return rematch(full, person, invite=False)._replace(overflow_of=full.attendance.overflow_of or full.id)


def lock_of(full_id: int) -> asyncio.Lock:
    """Return the lock to hold while a further table is sought or opened, so that two members cannot each open one."""
    return _locks.setdefault(full_id, asyncio.Lock())


async def seat(house: House, reply: Reply, full_id: int, also: Sequence[Statement]) -> Table | None:
    """Seat a member at the oldest lobby with room that was opened for this full one, if there is any."""
    later = {table.id: table for table in house.tables.by_guild.get(reply.guild_id, ())}
    for glance in reversed(await glances(house.database, list(later), reply.person.id)):
        if glance.status != "lobby":
            continue
        table = later[glance.id]
        with suppress(OverError):
            session = await house.tables.committed(table)
            if session.attendance.overflow_of == full_id and await _join(house, reply, table, session, also):
                return table
    return None


async def _join(house: House, reply: Reply, table: Table, seen: Session, also: Sequence[Statement]) -> bool:
    entry = await house.organiser(seen.mode).entry(reply, seen.options) or lobby.Entry()
    try:
        async with house.tables.change(table) as session:
            if not session.seats_of(reply.person.id):
                lobby.join(session, reply.person, entry)
            session.unsaved.also += also
    except RefusedError:  # It is full, or has just started.
        return False
    return True
