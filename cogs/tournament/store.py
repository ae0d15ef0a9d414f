"""Members' own tournament fighters."""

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


TABLES = (
    listing("predictions", "session_id contest user_id", "guild_id name side", "The sides that you backed.", log=True),
    listing("fighters", "user_id guild_id", "name weapon strength reach speed", "Your tournament fighters."),
)
