"""A channel's past tournaments."""

from bot.games.tournament.classic import Classic
from bot.store.database import Database


async def last_drawn(database: Database, channel_id: int) -> int | None:
    """Find the channel's latest tournament that was drawn and is over, whatever has been played there since."""
    rows = await database.read(
        "SELECT s.id FROM sessions s JOIN states t ON t.session_id = s.id WHERE s.channel_id = ? AND s.game = ?"
        " AND s.ended_at IS NOT NULL AND s.status <> 'broken' AND t.game IS NOT NULL ORDER BY s.opened_at DESC LIMIT 1",
        *(channel_id, Classic.game),
    )
    return int(rows[0][0]) if rows else None
