"""A member who erases their data is unrated until the server's next midnight, so that it renews no daily limit."""

from bot.chat.house import House
from bot.errors import RefusedError
from bot.sessions.events import Committing, Erasing
from bot.sessions.live.tables import Tables
from bot.store import personal
from cogs.league.preferences import calendar_of
from cogs.league.store import erasures
from cogs.league.store import results as league


async def begin_unrated(house: House, event: Erasing) -> None:
    """Make a member who is being erased unrated in each server that holds their data."""
    tables, user_id, statements, now = house.tables, event.user_id, event.statements, house.tables.now()
    for guild_id in await personal.servers_of(tables.database, user_id):
        calendar = await calendar_of(tables.database, guild_id)
        digest = erasures.digest(tables.settings.token, guild_id, user_id)
        statements.append(erasures.put(guild_id, digest, calendar.day_ends(now)))
        statements.append(league.pool_erased_pairs(guild_id, user_id, calendar.day(now)))


async def unrated_until(tables: Tables, guild_id: int, user_id: int) -> int | None:
    """Return the time, in seconds, until which a member is unrated in a server, or None if they are rated."""
    digest = erasures.digest(tables.settings.token, guild_id, user_id)
    return (await erasures.in_force(tables.database, guild_id, [digest], tables.now())).get(digest)


async def require_may_call(tables: Tables, guild_id: int, user_id: int) -> None:
    """Refuse a prediction or a backing from an unrated member."""
    if until := await unrated_until(tables, guild_id, user_id):
        raise RefusedError(f"You erased your data today, so you can make calls again <t:{until}:R>.")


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
