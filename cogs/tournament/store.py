"""Members' own fighters, spectators' predictions, and a channel's past tournaments."""

from bot.games.tournament.classic import Classic
from bot.games.tournament.fighters import Fighter
from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement


async def load(database: Database, guild_id: int, user_id: int) -> tuple[str, Fighter] | None:
    rows = await database.read(
        "SELECT name, weapon, strength, reach, speed FROM fighters WHERE user_id = ? AND guild_id = ?",
        user_id,
        guild_id,
    )
    return (rows[0][0], Fighter(*rows[0][1:])) if rows else None


async def save(database: Database, guild_id: int, user_id: int, name: str, fighter: Fighter) -> None:
    sql = (
        "INSERT INTO fighters (user_id, guild_id, name, weapon, strength, reach, speed) VALUES (?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (user_id, guild_id) DO UPDATE SET name = excluded.name, weapon = excluded.weapon,"
        " strength = excluded.strength, reach = excluded.reach, speed = excluded.speed"
    )
    await database.write((sql, (user_id, guild_id, name, fighter.weapon, *fighter.attributes)))


def put_prediction(session_id: int, contest: int, user_id: int, guild_id: int, name: str, side: int) -> Statement:
    sql = (
        "INSERT INTO predictions (session_id, contest, user_id, guild_id, name, side) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (session_id, contest, user_id) DO UPDATE SET side = excluded.side"
    )
    return sql, (session_id, contest, user_id, guild_id, name, side)


async def last_drawn(database: Database, channel_id: int) -> int | None:
    """Find the channel's latest tournament that was drawn and is over, whatever has been played there since."""
    rows = await database.read(
        "SELECT s.id FROM sessions s JOIN states t ON t.session_id = s.id WHERE s.channel_id = ? AND s.game = ?"
        " AND s.ended_at IS NOT NULL AND s.status <> 'broken' AND t.game IS NOT NULL ORDER BY s.opened_at DESC LIMIT 1",
        *(channel_id, Classic.game),
    )
    return int(rows[0][0]) if rows else None


TABLES = (
    listing("predictions", "session_id contest user_id", "guild_id name side", "The sides that you backed.", log=True),
    listing("fighters", "user_id guild_id", "name weapon strength reach speed", "Your tournament fighters."),
)
