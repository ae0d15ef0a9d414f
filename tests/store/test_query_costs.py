"""No query's work grows with a server's history, on either engine. Work is counted, in rows or in steps."""

import json
import sqlite3
from contextlib import closing, suppress

import pytest

from bot.store.database import Database, is_url
from tests.store.queries import LISTINGS, queries

HISTORY = 2000
"""The rows of each kind in each table. A query that takes this many rows, or this many steps, has walked them."""
PASSING = {
    "deliveries",
    "owed",
    "notices",
    "offers",
    "offer_members",
    "follows",
    "bar_news",
    "role_holders",
    "lobby_calls",
    "progress_backlog",
    "scheduled_events",
    "unposted_winners",
}
"""Tables that hold only what is live or is still to be done."""
CAPPED = {"bars", "own_cards", "jester_cursors", "tips", "subscriptions", "progress_album", "progress_quests"} | {
    f"league_{name}" for name in ("results", "reigns", "achievements", "allowances")
}
"""Tables to which play adds nothing, or only up to a small limit for each member."""
ALLOWED = {
    # An export or an erasure is about all of a member's rows.
    "personal.erase",
    "personal.rows_of",
    "personal.servers_of",
    "personal.sittings",
    "league.results.pool_erased_pairs",
    # A profile counts a member's own days and seasons, which only the calendar adds to.
    "daily.days_run",
    "seasons.wins",
    # A change of settings reads the erasures of one day, since each is deleted at its midnight.
    "league.erasures.last_lapse",
    "league.erasures.extend",
    # This is asked once, at start-up.
    "league.posts.servers_with",
}
SAME = {"guild_id": "1", "channel_id": "1", "live_channel": "NULL", "cup": "1", "number": "0", "announced": "1"}


def filling(table, types):
    """Give the one server, in one channel, a crowd on the same boards, and then one member with a long past."""
    for crowd in (True, False):
        first = 2 if crowd else HISTORY + 2

        def value(column, crowd=crowd):
            if types[column] == "TEXT":
                varies = column in ("name", "digest", "day", "season") or (not crowd and column in table.key)
                return "'0' || n" if varies else "'a'" if column != "game" else "'duel'"
            if types[column] == "BYTEA":
                return "CAST('' AS BYTEA)"
            return "1" if column == "user_id" and not crowd else SAME.get(column, "n")

        last = first + HISTORY - 1
        yield (
            (
                f"WITH RECURSIVE c (n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM c WHERE n < {last})"
                f" INSERT INTO {table.name} ({', '.join(table.columns)})"
                f" SELECT {', '.join(map(value, table.columns))} FROM c WHERE true ON CONFLICT DO NOTHING"
            ),
            (),
        )


@pytest.fixture
async def history(location, migrated_file):
    with closing(sqlite3.connect(migrated_file)) as empty:
        types = {
            table.name: dict(empty.execute("SELECT name, type FROM pragma_table_info(?)", [table.name]))
            for table in LISTINGS
        }
    async with Database(location) as database:
        for table in LISTINGS:
            if table.name not in PASSING | CAPPED:
                await database.write(*filling(table, types[table.name]))
    return location


def steps_on_sqlite(path, statements):
    """The bot never runs ANALYZE on SQLite, so neither does this."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for sql, values in statements:
            tens = []
            connection.execute("BEGIN")
            connection.set_progress_handler(lambda tens=tens: tens.append(10), 10)
            with suppress(sqlite3.IntegrityError):
                connection.execute(sql, values).fetchall()
            connection.execute("ROLLBACK")
            yield sum(tens)


def rows_read(plan):
    own = plan["Actual Rows"] + sum(count for key, count in plan.items() if key.startswith("Rows Removed"))
    return max([own * plan["Actual Loops"], *map(rows_read, plan.get("Plans", ()))])


async def rows_on_postgresql(url, statements):
    import asyncpg

    from bot.store.engines.postgres import numbered

    connection, counts = await asyncpg.connect(url), []
    # Tables this small are cheap to scan whole, which those of a real history are not.
    await connection.execute("ANALYZE; SET enable_seqscan = off; SET jit = off")
    for sql, values in statements:
        await connection.execute("BEGIN")
        try:
            plan = await connection.fetchval(f"EXPLAIN (ANALYZE, FORMAT JSON) {numbered(sql)}", *values)
            counts.append(rows_read(json.loads(plan)[0]["Plan"]))
        except asyncpg.IntegrityConstraintViolationError:
            counts.append(0)
        await connection.execute("ROLLBACK")
    await connection.close()
    return counts


async def test_no_query_walks_a_servers_history(history):
    found = await queries()
    assert {"sessions.load", "replay.recent", "league.Book.add"} <= {name for name, _ in found.values()}
    statements = [(sql, values) for sql, (_, values) in found.items()]
    work = await rows_on_postgresql(history, statements) if is_url(history) else steps_on_sqlite(history, statements)
    costly = [
        f"{name} took {count}: {sql}"
        for (sql, (name, _)), count in zip(found.items(), work, strict=True)
        if count >= HISTORY and name not in ALLOWED
    ]
    assert not costly, "\n".join(costly)
