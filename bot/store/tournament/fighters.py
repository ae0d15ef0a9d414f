"""Members' own tournament fighters."""

from bot.games.tournament.fighters import Fighter
from bot.store.catalogue import listing
from bot.store.database import Database

TABLES = [listing("fighters", "user_id guild_id", "name weapon strength reach speed", "Your tournament fighters.")]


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
