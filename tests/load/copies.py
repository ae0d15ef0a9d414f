"""Fills a stopped bot's database by multiplying rows that it wrote."""

import json
import sqlite3
from contextlib import closing
from itertools import cycle

from msgspec import msgpack

from bot.chat.delivery.state import DeliveryState, read_state
from bot.chat.transport.payloads import custom_id
from tests.harness.messages import Message
from tests.load.players import board_of

TABLES = "sessions", "states", "steps", "members", "labels", "deliveries"
REPLACED = {
    "id": "c.id",
    "session_id": "c.id",
    "guild_id": "c.guild_id",
    "channel_id": "c.channel_id",
    "live_channel": "CASE WHEN t.live_channel IS NOT NULL THEN c.channel_id END",
}


def _multiply(database, copies):
    """Copy sessions, each given as (the original's id, id, guild id, channel id)."""
    database.execute("PRAGMA cache_size = -200000")
    database.execute("CREATE TEMP TABLE copies (original, id, guild_id, channel_id)")
    database.executemany("INSERT INTO copies VALUES (?, ?, ?, ?)", copies)
    for table in TABLES:
        names = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
        values = ", ".join(REPLACED.get(name, f"t.{name}") for name in names)
        key = "id" if table == "sessions" else "session_id"
        database.execute(
            f"INSERT INTO {table} SELECT {values} FROM copies c CROSS JOIN {table} t ON t.{key} = c.original"
        )


def copy_finished(path, count, channels):
    """Store this many more finished games, spread over the channels. Give the number of steps now stored."""
    with closing(sqlite3.connect(path)) as database, database:
        originals = [row[0] for row in database.execute("SELECT id FROM sessions WHERE status = 'finished'")]
        copies = zip(cycle(originals), range(min(originals) - count, min(originals)), cycle(channels))
        _multiply(database, ((original, new, channel.guild.id, channel.id) for original, new, channel in copies))
        return database.execute("SELECT count(*) FROM steps").fetchone()[0]


def copy_live(path, fake, channels):
    """Give each channel a copy of a live game, and the board that is right for it."""
    with closing(sqlite3.connect(path)) as database, database:
        originals = database.execute(
            "SELECT id, channel_id, place FROM sessions JOIN deliveries ON session_id = id ORDER BY id"
        ).fetchall()
        copies, places = [], []
        for new, (channel, (original, home, saved)) in enumerate(
            zip(channels, cycle(originals)), originals[0][0] - len(channels)
        ):
            place = read_state(saved, DeliveryState)
            place.message = place.latest = _copy_board(board_of(fake.channels[home]), channel, original, new).id
            copies.append((original, new, channel.guild.id, channel.id))
            places.append((msgpack.encode(place), new))
        _multiply(database, copies)
        database.executemany("UPDATE deliveries SET place = ? WHERE session_id = ?", places)


def _copy_board(board, channel, original, new):
    stems = [custom_id(session, 0, "").removesuffix("0:") for session in (original, new)]
    copy = Message(channel, board.author)
    copy.content, copy.embeds = board.content, board.embeds
    copy.components = json.loads(json.dumps(board.components).replace(*stems))
    channel.add(copy)
    return copy
