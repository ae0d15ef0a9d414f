"""Games that are over, and whose logs are still kept."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.games.registry import listed_games
from bot.store.database import Database

_KEPT = "s.ended_at IS NOT NULL AND s.status <> 'broken' AND t.game IS NOT NULL"
_LAST_OF_HUB = (
    "SELECT s.id FROM competition_tables c CROSS JOIN sessions s CROSS JOIN states t"
    f" WHERE c.session_id = ? AND s.id = c.table_id AND t.session_id = s.id AND {_KEPT}"
    " ORDER BY s.ended_at DESC, s.id DESC LIMIT 1"
)
_LATEST_TRIED = 5
"""A channel's latest sessions may be live, broken, or hubs at which nothing was played."""


class Played(NamedTuple):
    """A game that is over. A competition's has a `round` and a `table`, and was held in a public thread of `venue_id`.

    Any other game's venue is its own channel.
    """

    id: int
    game: str
    rules: str
    status: str
    ended_at: int
    channel_id: int
    venue_id: int
    round: int | None
    table: int | None


async def _played(database: Database, guild_id: int, clause: str, *values: int) -> list[Played]:
    """Read a server's games, of those that menus list: a competition's hub has nothing to replay."""
    games = listed_games()
    sql = (
        "SELECT s.id, s.game, s.rules, s.status, s.ended_at, s.channel_id, COALESCE(h.channel_id, s.channel_id),"
        " c.round, c.number FROM sessions s JOIN states t ON t.session_id = s.id"
        " LEFT JOIN competition_tables c ON c.table_id = s.id LEFT JOIN sessions h ON h.id = c.session_id"
        f" WHERE s.guild_id = ? AND {_KEPT} AND s.game IN ({', '.join('?' * len(games))}) {clause}"
    )
    return [Played(*row) for row in await database.read(sql, guild_id, *games, *values)]


async def find(database: Database, guild_id: int, session_id: int) -> Played | None:
    """Find a game by its id, or a competition's last game by the id of its hub."""
    games = await _played(database, guild_id, f"AND s.id = COALESCE(({_LAST_OF_HUB}), ?)", session_id, session_id)
    return games[0] if games else None


async def last_in(database: Database, guild_id: int, channel_id: int) -> Played | None:
    """Find the last game of a channel, or of a competition that it has held."""
    begun = await database.read(
        "SELECT s.id FROM sessions s JOIN states t ON t.session_id = s.id"
        " WHERE s.channel_id = ? AND t.game IS NOT NULL ORDER BY s.opened_at DESC LIMIT ?",
        *(channel_id, _LATEST_TRIED),
    )
    for (session_id,) in begun:
        if game := await find(database, guild_id, session_id):
            return game
    return None


async def recent(database: Database, guild_id: int, most: int) -> list[Played]:
    return await _played(database, guild_id, "ORDER BY s.ended_at DESC, s.id DESC LIMIT ?", most)


async def member_names(database: Database, session_ids: Sequence[int]) -> dict[int, list[str]]:
    """Return the names of the members that each of these sessions knows."""
    names = defaultdict(list)
    if session_ids:
        marks = ", ".join("?" * len(session_ids))
        sql = f"SELECT session_id, name FROM members WHERE session_id IN ({marks}) AND user_id <> 0 ORDER BY number"
        for session_id, name in await database.read(sql, *session_ids):
            names[session_id].append(name)
    return names
