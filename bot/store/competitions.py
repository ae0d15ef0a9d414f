"""The tables that competitions have opened."""

from typing import NamedTuple

from bot.store.database import Database
from bot.store.engine import Statement


class Claim(NamedTuple):
    """The session that was opened for one game of a competition, and its thread. `number` is the table's."""

    round: int
    number: int
    game: int
    table_id: int
    thread_id: int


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
    """Give the id and the server of each hub on this process's shards that is live, or still has a table open."""
    live = f"SELECT * FROM sessions WHERE live_channel IS NOT NULL AND {database.shards.condition}"
    rows = await database.read(
        f"SELECT s.id, s.guild_id FROM ({live}) s WHERE s.game = ? UNION"
        f" SELECT c.session_id, c.guild_id FROM ({live}) s JOIN competition_tables c ON c.table_id = s.id",
        hub_game,
    )
    return [(row[0], row[1]) for row in rows]


async def latest(database: Database, hub_game: str, guild_id: int, channel_id: int) -> int | None:
    """Find a server's hub that has started: live before ended, then this channel's or thread's, then the newest."""
    rows = await database.read(
        "SELECT s.id FROM sessions s JOIN states t ON t.session_id = s.id"
        " WHERE s.guild_id = ? AND s.game = ? AND t.game IS NOT NULL ORDER BY s.ended_at IS NULL DESC,"
        " (s.channel_id = ? OR EXISTS"
        " (SELECT 1 FROM competition_tables c WHERE c.session_id = s.id AND c.thread_id = ?)) DESC,"
        " s.opened_at DESC LIMIT 1",
        guild_id,
        hub_game,
        channel_id,
        channel_id,
    )
    return int(rows[0][0]) if rows else None
