"""The scheduled events that have been made, and the winners who have yet to be posted."""

from typing import NamedTuple

from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement


class Made(NamedTuple):
    """A `scheduled_events` row, whose `topic` is its plan's key. With no `event_id`, the event may not exist."""

    guild_id: int
    topic: str
    starts_at: int
    mark: int
    event_id: int | None = None


_COLUMNS = ", ".join(Made._fields)


async def events_of(database: Database, guild_id: int) -> list[Made]:
    rows = await database.read(f"SELECT {_COLUMNS} FROM scheduled_events WHERE guild_id = ?", guild_id)
    return [Made(*row) for row in rows]


def drop(made: Made) -> Statement:
    return "DELETE FROM scheduled_events WHERE guild_id = ? AND topic = ?", (made.guild_id, made.topic)


def put(made: Made) -> list[Statement]:
    return [drop(made), (f"INSERT INTO scheduled_events ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)", made)]


async def servers_to_check(database: Database) -> list[int]:
    """List the servers on this process's shards that have an event, or a lobby that may need one."""
    ours = database.shards.condition
    rows = await database.read(
        f"SELECT guild_id FROM scheduled_events WHERE {ours} UNION"
        f" SELECT guild_id FROM sessions WHERE live_channel > 0 AND status = 'lobby' AND {ours}"
    )
    return [row[0] for row in rows]


def owe_winner(session_id: int, guild_id: int) -> Statement:
    return "INSERT INTO unposted_winners (session_id, guild_id) VALUES (?, ?)", (session_id, guild_id)


def drop_winner(session_id: int) -> Statement:
    return "DELETE FROM unposted_winners WHERE session_id = ?", (session_id,)


async def winner_is_unposted(database: Database, session_id: int) -> bool:
    return bool(await database.read("SELECT 1 FROM unposted_winners WHERE session_id = ?", session_id))


async def unposted_winners(database: Database) -> list[tuple[int, int]]:
    """Return the id and the server of each session on this process's shards whose winner is still to be posted."""
    rows = await database.read(f"SELECT session_id, guild_id FROM unposted_winners WHERE {database.shards.condition}")
    return [(row[0], row[1]) for row in rows]


TABLES = (
    listing("scheduled_events", "guild_id topic", "starts_at mark event_id"),
    listing("unposted_winners", "session_id", "guild_id", log=True),
)
