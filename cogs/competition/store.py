"""The tables that competitions have opened."""

from collections.abc import Collection
from typing import NamedTuple

from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement

RECENT = 25
"""How many of the newest hubs of a server or a channel are looked at, however long its history is."""


class Claim(NamedTuple):
    """The session that was opened for one game of a competition, and its thread. `number` is the table's."""

    round: int
    number: int
    game: int
    table_id: int
    thread_id: int


class Started(NamedTuple):
    """A hub that got past its lobby."""

    id: int
    channel_id: int
    opened_at: int


def add(hub_id: int, key: tuple[int, int, int], thread_id: int) -> Statement:
    """Claim a round, table and game for the session that the same transaction opens in a thread."""
    sql = (
        "INSERT INTO competition_tables (session_id, round, number, game, guild_id, table_id, thread_id)"
        " SELECT ?, ?, ?, ?, guild_id, id, channel_id FROM sessions WHERE live_channel = ?"
    )
    return sql, (hub_id, *key, thread_id)


async def claims(database: Database, hub_id: int) -> list[Claim]:
    """List a competition's tables, in the order of the rounds."""
    rows = await database.read(
        "SELECT round, number, game, table_id, thread_id FROM competition_tables WHERE session_id = ?"
        " ORDER BY round, number, game",
        hub_id,
    )
    return [Claim(*row) for row in rows]


async def finished(database: Database, hub_id: int) -> list[int]:
    """List the sessions of a competition's games that were played to their end, in the order of the rounds."""
    rows = await database.read(
        "SELECT s.id FROM competition_tables c JOIN sessions s ON s.id = c.table_id"
        " WHERE c.session_id = ? AND s.status = 'finished' ORDER BY c.round, c.number, c.game",
        hub_id,
    )
    return [row[0] for row in rows]


async def unfinished(database: Database, hub_game: str) -> list[tuple[int, int]]:
    """Return the id and the server of each hub on this process's shards that is live, or still has a table open."""
    live = f"SELECT * FROM sessions WHERE live_channel > 0 AND {database.shards.condition}"
    rows = await database.read(
        f"SELECT s.id, s.guild_id FROM ({live}) s WHERE s.game = ? UNION"
        f" SELECT c.session_id, c.guild_id FROM ({live}) s JOIN competition_tables c ON c.table_id = s.id",
        hub_game,
    )
    return [(row[0], row[1]) for row in rows]


async def hub_of(database: Database, table_id: int) -> tuple[int, int, int] | None:
    """Return the hub, the round and the table's number for a session that is a competition's table."""
    rows = await database.read("SELECT session_id, round, number FROM competition_tables WHERE table_id = ?", table_id)
    return (rows[0][0], rows[0][1], rows[0][2]) if rows else None


async def started(
    database: Database, hub_game: str, guild_id: int, channel_ids: Collection[int], session_ids: Collection[int]
) -> list[Started]:
    """List the hubs that have started, among these sessions and the newest of a server and of these channels."""
    scopes = [("guild_id", guild_id), *(("channel_id", one) for one in channel_ids)]
    newest = "SELECT id FROM (SELECT id FROM sessions WHERE {} = ? AND game = ? ORDER BY opened_at DESC LIMIT {}) n"
    sources = [newest.format(column, RECENT) for column, _ in scopes] + ["SELECT CAST(? AS BIGINT)"] * len(session_ids)
    rows = await database.read(
        f"SELECT s.id, s.channel_id, s.opened_at, s.game FROM ({' UNION '.join(sources)}) c"
        " JOIN sessions s ON s.id = c.id JOIN states t ON t.session_id = s.id WHERE t.game IS NOT NULL",
        *(value for _, scope_id in scopes for value in (scope_id, hub_game)),
        *session_ids,
    )
    return [Started(*row[:3]) for row in rows if row[3] == hub_game]


TABLES = (listing("competition_tables", "session_id round number game", "guild_id table_id thread_id", log=True),)
