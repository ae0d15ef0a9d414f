"""A server's live tables, as they concern one member."""

from collections.abc import Callable
from typing import Literal, NamedTuple, get_args

from bot.games import registry
from bot.games.chances.registry import FORECASTERS
from bot.games.game import Mode
from bot.sessions.tables import OverError, Table, Tables
from bot.store import sessions as sql

Concern = Literal["due", "away", "invited", "seated", "lobby", "playing"]
"""What a table is to a member, the most pressing first."""
WAITING: tuple[Concern, ...] = "due", "away", "invited"


class LiveTable(NamedTuple):
    """A table in the directory. It is `watchable` while a game with chances is played at it."""

    table: Table
    mode: Mode
    concern: Concern
    watchable: bool


async def directory(tables: Tables, guild_id: int, user_id: int, sees: Callable[[int], bool]) -> list[LiveTable]:
    """List the tables at which a member sits, or whose channel they can see. Only their own sessions are loaded."""
    live = {table.id: table for table in tables.by_guild.get(guild_id, ())}
    modes, found = {(mode.game, mode.rules): mode for mode in registry.MODES}, []
    for glance in await sql.glances(tables.database, list(live), user_id):
        table, mode = live[glance.id], modes.get((glance.game, glance.rules))
        own = await _own_concern(tables, table, user_id) if glance.knows_member else None
        if mode and tables.is_live(table) and (own in ("due", "away", "seated") or sees(table.channel_id)):
            begun = glance.status != "lobby"
            concern = own or ("playing" if begun else "lobby")
            found.append(LiveTable(table, mode, concern, begun and (mode.game, mode.rules) in FORECASTERS))
    return sorted(found, key=lambda one: get_args(Concern).index(one.concern))


async def _own_concern(tables: Tables, table: Table, user_id: int) -> Concern | None:
    try:
        session = await tables.committed(table)
    except OverError:
        return None
    presence = session.presence_of(user_id)
    if presence is None or presence.left:
        return None
    if presence.invited:
        return "invited"
    if session.member_of(user_id) in tables.wait_of(session).members:
        return "due"
    if not (seats := session.seats_of(user_id)):
        return None
    return "away" if presence.away and session.game and set(seats) & set(session.game.playing()) else "seated"
