"""Who has subscribed to which games, and which lobbies have called them."""

from typing import NamedTuple

from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.league.store.hidden import unbarred

REST_SECONDS = 3600
"""How long after a call a member is left in peace."""
MOST_IGNORED_DAYS = 5
_LAPSED = f"(ignored_days >= {MOST_IGNORED_DAYS} AND called_at + {REST_SECONDS} <= ?)"


class Subscription(NamedTuple):
    """A `subscriptions` row."""

    guild_id: int
    user_id: int
    ruleset: str
    called_at: int = 0
    called_day: str = ""
    ignored_days: int = 0

    def called(self, now: int, day: str) -> "Subscription":
        """Return it after a call, which counts as ignored until the member sits at a table."""
        ignored_days = max(self.ignored_days + (day != self.called_day), 1)
        return self._replace(called_at=now, called_day=day, ignored_days=ignored_days)


class Call(NamedTuple):
    """A `lobby_calls` row. `board_id` is the lobby's message at the time."""

    session_id: int
    guild_id: int
    channel_id: int
    board_id: int
    message_id: int | None = None


_SUBSCRIPTION = ", ".join(Subscription._fields)
_CALL = ", ".join(Call._fields)

TABLES = (
    listing(
        "subscriptions",
        "guild_id user_id ruleset",
        "called_at called_day ignored_days",
        "The games that you asked to be notified of, when you were last called, and on how many days you did not come.",
    ),
    listing("lobby_calls", "session_id", "guild_id channel_id board_id message_id", log=True),
)


async def of_member(database: Database, guild_id: int, user_id: int, now: int) -> list[Subscription]:
    """List a member's subscriptions that have not lapsed."""
    sql = (
        f"SELECT {_SUBSCRIPTION} FROM subscriptions"
        f" WHERE guild_id = ? AND user_id = ? AND ruleset <> '' AND NOT {_LAPSED}"
    )
    return [Subscription(*row) for row in await database.read(sql, guild_id, user_id, now)]


async def rested(database: Database, guild_id: int, ruleset: str, now: int) -> list[Subscription]:
    """List a ruleset's unbarred subscribers who may be called again, the least recently called to any game first."""
    last_call = "(SELECT MAX(called_at) FROM subscriptions o WHERE o.guild_id = s.guild_id AND o.user_id = s.user_id)"
    sql = (
        f"SELECT {_SUBSCRIPTION} FROM subscriptions s WHERE guild_id = ? AND ruleset = ? AND NOT {_LAPSED}"
        f" AND {unbarred('s')} AND {last_call} <= ? ORDER BY {last_call}, user_id"
    )
    return [Subscription(*row) for row in await database.read(sql, guild_id, ruleset, now, now - REST_SECONDS)]


async def live_sessions_of(database: Database, guild_id: int, ruleset: str) -> list[int]:
    """List the server's live sessions that know any of a ruleset's subscribers."""
    sql = (
        "SELECT s.id FROM sessions s WHERE s.guild_id = ? AND s.ended_at IS NULL AND EXISTS (SELECT 1 FROM members m"
        " JOIN subscriptions w ON w.guild_id = m.guild_id AND w.user_id = m.user_id"
        " WHERE m.session_id = s.id AND w.ruleset = ?)"
    )
    return [row[0] for row in await database.read(sql, guild_id, ruleset)]


def subscribe(subscription: Subscription) -> Statement:
    return f"INSERT INTO subscriptions ({_SUBSCRIPTION}) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", subscription


def update(one: Subscription) -> Statement:
    """Store a subscription's calls. One that has been stopped or erased meanwhile stays gone."""
    sql = (
        "UPDATE subscriptions SET called_at = ?, called_day = ?, ignored_days = ?"
        " WHERE guild_id = ? AND user_id = ? AND ruleset = ?"
    )
    return sql, (one.called_at, one.called_day, one.ignored_days, one.guild_id, one.user_id, one.ruleset)


def unsubscribe(one: Subscription) -> Statement:
    sql = "DELETE FROM subscriptions WHERE guild_id = ? AND user_id = ? AND ruleset = ?"
    return sql, (one.guild_id, one.user_id, one.ruleset)


def keep_rest(guild_id: int, user_id: int, now: int) -> Statement:
    """Copy a recent call's time to a row with no ruleset, so that it outlasts an unsubscription.

    The row lapses when the member's rest ends.
    """
    sql = (
        f"INSERT INTO subscriptions ({_SUBSCRIPTION})"
        f" SELECT guild_id, user_id, '', MAX(called_at), '', {MOST_IGNORED_DAYS} FROM subscriptions"
        " WHERE guild_id = ? AND user_id = ? AND called_at > ? GROUP BY guild_id, user_id"
        " ON CONFLICT (guild_id, user_id, ruleset) DO UPDATE SET called_at = excluded.called_at"
    )
    return sql, (guild_id, user_id, now - REST_SECONDS)


def drop_lapsed(guild_id: int, now: int) -> Statement:
    return f"DELETE FROM subscriptions WHERE guild_id = ? AND {_LAPSED}", (guild_id, now)


async def calls(database: Database) -> list[Call]:
    """List those of this process's shards."""
    return [
        Call(*row) for row in await database.read(f"SELECT {_CALL} FROM lobby_calls WHERE {database.shards.condition}")
    ]


def put_call(call: Call) -> Statement:
    sql = (
        f"INSERT INTO lobby_calls ({_CALL}) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (session_id) DO UPDATE SET message_id = excluded.message_id"
    )
    return sql, call


def drop_call(call: Call) -> Statement:
    return "DELETE FROM lobby_calls WHERE session_id = ?", (call.session_id,)
