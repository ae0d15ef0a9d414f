"""A member who erases their data is unrated until the server's next midnight, so that it renews no daily limit."""

import logging

from bot.chat.house import House, Service
from bot.errors import RefusedError, StoreError
from bot.sessions.events import Committing, Erasing, MemberErased
from bot.sessions.live.tables import Tables
from bot.store import personal
from cogs.league.preferences import calendar_of
from cogs.league.store import erasures, results

RETRY_SECONDS = 3
log = logging.getLogger(__name__)


class Unrated(Service):
    """Stores a hash of each member who is erased, in each server that held their data, and deletes it at midnight."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        house.events.subscribe(Erasing, self._begin)
        house.events.subscribe(MemberErased, lambda _: self._drop_lapsed())

    async def start(self) -> None:
        await self._drop_lapsed()

    async def _begin(self, event: Erasing) -> None:
        database, now = self.house.database, self.house.scheduler.now()
        for guild_id in await personal.servers_of(database, event.user_id):
            calendar = await calendar_of(database, guild_id)
            digest = erasures.digest(self.house.tables.settings.token, guild_id, event.user_id)
            event.statements.append(erasures.put(guild_id, digest, calendar.day_ends(now)))
            event.statements.append(results.pool_erased_pairs(guild_id, event.user_id, calendar.day(now)))

    async def _drop_lapsed(self) -> None:
        """Delete the hashes that have lapsed, and set the alarm for the next."""
        database, scheduler = self.house.database, self.house.scheduler
        try:
            while (due := await erasures.first_lapse(database)) and due <= scheduler.now():
                await database.write(erasures.drop_lapsed(scheduler.now()))
                scheduler.spawn(self.house.erasure.rows_deleted())
        except StoreError as error:
            log.warning("An erasure is not finished yet: %s", error)
            scheduler.after(self, RETRY_SECONDS, self._drop_lapsed)
            return
        if due:
            scheduler.at(self, due, self._drop_lapsed)


async def unrated_until(tables: Tables, guild_id: int, user_id: int) -> int | None:
    """Return the time, in seconds, until which a member is unrated in a server, or None if they are rated."""
    digest = erasures.digest(tables.settings.token, guild_id, user_id)
    return (await erasures.in_force(tables.database, guild_id, [digest], tables.now())).get(digest)


async def require_may_call(tables: Tables, guild_id: int, user_id: int) -> None:
    """Refuse a prediction or a backing from an unrated member."""
    if until := await unrated_until(tables, guild_id, user_id):
        raise RefusedError("You erased your data today, so you can make calls again {when}.", when=f"<t:{until}:R>")


async def mark_unrated(house: House, event: Committing) -> None:
    """Mark a session's unrated newcomers before it is stored. A game's start checks everyone again, and is final."""
    tables, session = house.tables, event.session
    starting = session.live and session.unsaved.starts_or_ends
    checked = set(session.members if starting else session.unsaved.members)
    if not checked:
        return
    key, guild_id = tables.settings.token, session.guild_id
    members = {erasures.digest(key, guild_id, session.members[member].id): member for member in checked}
    found = await erasures.in_force(tables.database, guild_id, members, tables.now())
    earlier = () if starting else session.attendance.unrated
    session.attendance.unrated = tuple(sorted({*earlier, *(members[digest] for digest in found)}))
