"""The rows of a session."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database
from bot.store.engines.base import Row, Statement


class Head(NamedTuple):
    """A `sessions` row."""

    id: int
    guild_id: int
    channel_id: int
    game: str
    rules: str
    status: str
    opened_at: int
    ended_at: int | None
    plan: bytes


class Stored(NamedTuple):
    """All that is kept of one session."""

    head: Head
    revision: int
    seating: bytes
    game: bytes | None
    members: Sequence[Row]
    labels: Sequence[Row]
    steps: Sequence[Row]


class Glance(NamedTuple):
    """What can be said of a session without loading it. `knows_member` is about the member who is asking."""

    id: int
    game: str
    rules: str
    status: str
    knows_member: bool
    in_competition: bool


class Unfinished(NamedTuple):
    """A session that is live, or whose last message has yet to arrive."""

    id: int
    guild_id: int
    channel_id: int
    live: bool
    wait: int
    behind: bool
    place: bytes | None


def create(head: Head) -> list[Statement]:
    session = (
        "INSERT INTO sessions (id, guild_id, channel_id, game, rules, status, opened_at, ended_at, plan, live_channel)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    )
    state = "INSERT INTO states (session_id, guild_id, revision, wait, seating) VALUES (?, ?, 0, 0, ?)"
    return [
        (session, (*head, head.channel_id)),
        (state, (head.id, head.guild_id, b"")),
        ("INSERT INTO deliveries (session_id, guild_id, revision) VALUES (?, ?, 0)", (head.id, head.guild_id)),
    ]


def put_head(head: Head) -> Statement:
    return (
        "UPDATE sessions SET rules = ?, status = ?, ended_at = ?, plan = ?, live_channel = ? WHERE id = ?",
        (head.rules, head.status, head.ended_at, head.plan, None if head.ended_at else head.channel_id, head.id),
    )


def put_state(session_id: int, revision: int, wait: int, seating: bytes, game: bytes | None) -> Statement:
    return (
        "UPDATE states SET revision = ?, wait = ?, seating = ?, game = ? WHERE session_id = ?",
        (revision, wait, seating, game, session_id),
    )


def add_step(session_id: int, revision: int, guild_id: int, moves: bytes, events: bytes) -> Statement:
    return (
        "INSERT INTO steps (session_id, revision, guild_id, moves, events) VALUES (?, ?, ?, ?, ?)",
        (session_id, revision, guild_id, moves, events),
    )


def drop_step(session_id: int, revision: int) -> Statement:
    return "DELETE FROM steps WHERE session_id = ? AND revision = ?", (session_id, revision)


def put_member(session_id: int, number: int, guild_id: int, user_id: int, names: tuple[str, str, str]) -> Statement:
    """Store a member of a session, with their name at its table, their name in the server and their username."""
    sql = (
        "INSERT INTO members (session_id, number, guild_id, user_id, name, server_name, username)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (session_id, number)"
        " DO UPDATE SET name = excluded.name, server_name = excluded.server_name, username = excluded.username"
    )
    return sql, (session_id, number, guild_id, user_id, *names)


def put_labels(session_id: int, guild_id: int, labels: Sequence[tuple[int, int, str]]) -> list[Statement]:
    """Replace a session's labels, each given as (number, user id, name)."""
    insert = "INSERT INTO labels (session_id, guild_id, number, user_id, name) VALUES (?, ?, ?, ?, ?)"
    return [
        ("DELETE FROM labels WHERE session_id = ?", (session_id,)),
        *((insert, (session_id, guild_id, *label)) for label in labels),
    ]


def set_aside(session_id: int, now: int) -> list[Statement]:
    """Free the channel of a session that cannot be read, and keep its rows."""
    return [
        (
            "UPDATE sessions SET status = 'broken', live_channel = NULL, ended_at = ? WHERE id = ?",
            (now, session_id),
        ),
        drop_delivery(session_id),
    ]


def put_delivery(session_id: int, revision: int, place: bytes) -> Statement:
    return "UPDATE deliveries SET revision = ?, place = ? WHERE session_id = ?", (revision, place, session_id)


def drop_delivery(session_id: int) -> Statement:
    return "DELETE FROM deliveries WHERE session_id = ?", (session_id,)


async def load_state(database: Database, session_id: int) -> tuple[Head, int, bytes, bytes | None] | None:
    """Return a session's head, revision, seating and game."""
    rows = await database.read(
        "SELECT s.id, s.guild_id, s.channel_id, s.game, s.rules, s.status, s.opened_at, s.ended_at, s.plan,"
        " t.revision, t.seating, t.game FROM sessions s JOIN states t ON t.session_id = s.id WHERE s.id = ?",
        session_id,
    )
    if not rows:
        return None
    *head, revision, seating, game = rows[0]
    return Head(*head), revision, seating, game


async def load(database: Database, session_id: int) -> Stored | None:
    if (state := await load_state(database, session_id)) is None:
        return None
    return Stored(
        *state,
        await database.read(
            "SELECT number, user_id, name, server_name, username FROM members WHERE session_id = ?", session_id
        ),
        await database.read("SELECT number, user_id, name FROM labels WHERE session_id = ?", session_id),
        await database.read("SELECT moves, events FROM steps WHERE session_id = ? ORDER BY revision", session_id),
    )


async def unfinished(database: Database) -> list[Unfinished]:
    """List those of this process's shards."""
    rows = await database.read(
        "SELECT s.id, s.guild_id, s.channel_id, s.ended_at IS NULL, t.wait, d.revision <> t.revision, d.place"
        f" FROM (SELECT * FROM deliveries WHERE {database.shards.condition}) d"
        " CROSS JOIN sessions s CROSS JOIN states t"
        " WHERE s.id = d.session_id AND t.session_id = d.session_id ORDER BY d.session_id"
    )
    return [Unfinished(*row) for row in rows]


async def glances(database: Database, session_ids: Sequence[int], user_id: int) -> list[Glance]:
    """Glance at sessions in one read, the newest first."""
    if not session_ids:
        return []
    rows = await database.read(
        "SELECT s.id, s.game, s.rules, s.status,"
        " EXISTS (SELECT 1 FROM members m WHERE m.session_id = s.id AND m.user_id = ?),"
        " EXISTS (SELECT 1 FROM competition_tables c WHERE c.table_id = s.id)"
        f" FROM sessions s WHERE s.id IN ({', '.join('?' * len(session_ids))}) ORDER BY s.id DESC",
        user_id,
        *session_ids,
    )
    return [Glance(*row) for row in rows]


async def last_played(database: Database, channel_id: int) -> int | None:
    """Find the channel's latest session that started and is over."""
    rows = await database.read(
        "SELECT s.id FROM sessions s JOIN states t ON t.session_id = s.id"
        " WHERE s.channel_id = ? AND s.ended_at IS NOT NULL AND t.game IS NOT NULL ORDER BY s.opened_at DESC LIMIT 1",
        channel_id,
    )
    return int(rows[0][0]) if rows else None
