"""A server's live tables, as they concern one member."""

from collections.abc import Awaitable, Iterable
from contextlib import suppress
from typing import Literal, NamedTuple, Protocol, get_args

from bot.games.game import Mode
from bot.games.registry import RULESETS
from bot.sessions.live.tables import OverError, Table, Tables
from bot.sessions.lobby import kept_for
from bot.sessions.policy import policy_of
from bot.sessions.session import Session
from bot.store import sessions as sql

Concern = Literal["due", "away", "invited", "seated", "lobby", "playing", "starting"]
"""What a table is to a member, the most pressing first. They could join a `lobby`, but not one that is `starting`."""
WAITING: tuple[Concern, ...] = "due", "away", "invited"
_SEATED: tuple[Concern, ...] = "due", "away", "seated"


class LiveTable(NamedTuple):
    """A table in the directory. It is `watchable` while a game with chances is played at it.

    It is `due_by_post` if it is a game by post that waits for the member's move.
    """

    table: Table
    mode: Mode
    concern: Concern
    watchable: bool
    due_by_post: bool = False


class Seen(Protocol):
    """Returns those of some channels that the member can see. With `inside`, they have a seat in each."""

    def __call__(self, channel_ids: Iterable[int], /, *, inside: bool) -> Awaitable[set[int]]: ...


async def directory(tables: Tables, guild_id: int, user_id: int, seen: Seen) -> list[LiveTable]:
    """List the tables whose channels a member can see. Of the sessions, only their own and the lobbies are loaded.

    A competition's tables come after other games, and are left out until they begin, but for the member's own.
    """
    live = {table.id: table for table in tables.by_guild.get(guild_id, ())}
    modes, found = {(mode.game, mode.rules): mode for mode in RULESETS}, []
    for glance in sorted(await sql.glances(tables.database, list(live), user_id), key=lambda one: one.in_competition):
        table, mode = live[glance.id], modes.get((glance.game, glance.rules))
        with suppress(OverError):
            concern = await _concern(tables, table, glance, user_id)
            if mode and concern and await seen([table.channel_id], inside=concern in _SEATED) and tables.is_live(table):
                watchable = glance.status != "lobby" and RULESETS[mode].chances is not None
                due_by_post = concern == "due" and (await tables.committed(table)).by_post
                found.append(LiveTable(table, mode, concern, watchable, due_by_post))
    return sorted(found, key=lambda one: (not one.due_by_post, get_args(Concern).index(one.concern)))


def is_open_lobby(session: Session) -> bool:
    """Return whether a session is a lobby for all comers, and so neither a challenge nor part of a competition."""
    return session.status == "lobby" and policy_of(session).casual and not session.attendance.reserved


def free_seats(lobby: Session) -> int:
    """Count the seats that no member has, or is invited to. A bot gives up its seat."""
    members = sum(seat.member is not None for seat in lobby.attendance.seats)
    invited = sum(one.invited for one in lobby.attendance.presence.values())
    return max(lobby.seating.limits()[1] - members - invited, 0)


async def _concern(tables: Tables, table: Table, glance: sql.Glance, user_id: int) -> Concern | None:
    if glance.knows_member and (own := _own_concern(tables, await tables.committed(table), user_id)):
        return own
    if glance.status != "lobby":
        return "playing"
    if glance.in_competition:
        return None
    return "lobby" if _has_seat_for(await tables.committed(table), user_id) else "starting"


def _has_seat_for(lobby: Session, user_id: int) -> bool:
    members = sum(seat.member is not None for seat in lobby.attendance.seats)  # A bot gives up its seat.
    return members < lobby.seating.limits()[1] and not (lobby.was_kicked(user_id) or kept_for(lobby))


def _own_concern(tables: Tables, session: Session, user_id: int) -> Concern | None:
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
