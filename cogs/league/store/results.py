"""What the league reads and writes when a game begins and ends."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database
from bot.store.engines.base import Row, Statement

Proof = Statement
"""A condition that holds for as long as someone's part in a game has not been erased."""

ERASED = 0
"""The id that stands for every erased member. Its pairs hold only the day's counts of games."""
ALWAYS: Proof = "1 = 1", ()

RECENT_GAMES = 5
_MONTHLY_PAIR = "guild_id, period, user_id, rival_id"
_USERS_A_QUERY = 500
_TYPES: dict[type, str] = {str: "TEXT", float: "DOUBLE PRECISION"}


class Pair(NamedTuple):
    """Two members' games together, as the one with the lower id sees them."""

    ahead: int = 0
    behind: int = 0
    day: str = ""
    rated_games: int = 0
    other_games: int = 0


class Reign(NamedTuple):
    """A reigning champion."""

    user_id: int
    wins: int


class Upset(NamedTuple):
    """A win against the odds. `own` and `theirs` are the two members' figures before it, by the `measure` named."""

    user_id: int
    rival_id: int
    surprise: int
    board: str
    measure: str
    own: int
    theirs: int


def as_member(session_id: int, number: int, user_id: int) -> Proof:
    sql = "EXISTS (SELECT 1 FROM members WHERE session_id = ? AND number = ? AND user_id = ?)"
    return sql, (session_id, number, user_id)


def as_spectator(session_id: int, contest: int, user_id: int) -> Proof:
    sql = "EXISTS (SELECT 1 FROM predictions WHERE session_id = ? AND contest = ? AND user_id = ?)"
    return sql, (session_id, contest, user_id)


def as_backer(session_id: int, user_id: int) -> Proof:
    return "EXISTS (SELECT 1 FROM backings WHERE session_id = ? AND user_id = ?)", (session_id, user_id)


def _replacing(key: str, *columns: str) -> str:
    return f"ON CONFLICT ({key}) DO UPDATE SET " + ", ".join(f"{one} = excluded.{one}" for one in columns)


def _summing(table: str, key: str, *columns: str) -> str:
    return f"ON CONFLICT ({key}) DO UPDATE SET " + ", ".join(f"{c} = {table}.{c} + excluded.{c}" for c in columns)


ADD_TO_STANDINGS = _summing("league_standings", "guild_id, user_id, period, board", "score", "won", "played")


class Book(NamedTuple):
    """Makes the statements that credit one member with one game. None has any effect once the member is erased."""

    guild_id: int
    user_id: int
    session_id: int
    at: int
    proof: Proof

    def _insert(self, table: str, conflict: str = "", **columns: object) -> Statement:
        row = {"guild_id": self.guild_id, "user_id": self.user_id} | columns
        values = ", ".join(f"CAST(? AS {_TYPES.get(type(one), 'BIGINT')})" for one in row.values())
        sql = f"INSERT INTO {table} ({', '.join(row)}) SELECT {values} WHERE {self.proof[0]} {conflict}"
        return sql, (*row.values(), *self.proof[1])

    def enrol(self, name: str, username: str, streak: int | None = None) -> Statement:
        """Add the member, or set their streak. Names already there stay: they are fresher than a game's."""
        conflict = "ON CONFLICT DO NOTHING" if streak is None else _replacing("guild_id, user_id", "streak")
        return self._insert("league_players", conflict, name=name, username=username, streak=streak or 0)

    def add(self, board: str, period: str, score: int, won: int, played: int) -> Statement:
        return self._insert(
            "league_standings", ADD_TO_STANDINGS, board=board, period=period, score=score, won=won, played=played
        )

    def rate(self, board: str, mu: float, sigma: float) -> Statement:
        conflict = _replacing("guild_id, user_id, board", "mu", "sigma")
        return self._insert("league_ratings", conflict, board=board, mu=mu, sigma=sigma)

    def result(self, board: str, verdict: str, place: int, change: int | None) -> list[Statement]:
        """Add a game to the member's recent ones, and drop the oldest."""
        own, key = "guild_id = ? AND user_id = ?", (self.guild_id, self.user_id)
        latest = f"SELECT session_id FROM league_results WHERE {own} ORDER BY ended_at DESC, session_id DESC LIMIT ?"
        return [
            self._insert(
                "league_results", session_id=self.session_id, ended_at=self.at, board=board, verdict=verdict,
                place=place, rating_change=change,
            ),
            (f"DELETE FROM league_results WHERE {own} AND session_id NOT IN ({latest})", (*key, *key, RECENT_GAMES)),
        ]  # fmt: skip

    def against(self, rival: "Book", table: str, conflict: str, **columns: object) -> Statement:
        """Insert a row that names two members, unless either has been erased."""
        both = self._replace(proof=(f"{self.proof[0]} AND {rival.proof[0]}", (*self.proof[1], *rival.proof[1])))
        return both._insert(table, conflict, rival_id=rival.user_id, **columns)

    def meet(self, rival: "Book", pair: Pair) -> Statement:
        conflict = _replacing("guild_id, user_id, rival_id", *Pair._fields)
        return self.against(rival, "league_pairs", conflict, **pair._asdict())

    def add_meeting(self, rival: "Book", period: str, *, ahead: bool) -> Statement:
        """Count a game against a rival with a higher id in the month's rivalries."""
        conflict = _summing("season_rivalries", _MONTHLY_PAIR, "games", "ahead")
        return self.against(rival, "season_rivalries", conflict, period=period, games=1, ahead=int(ahead))

    def add_upset(self, loser: "Book", period: str, upset: Upset) -> Statement:
        """Keep an upset, unless the member has had a greater one over this loser in the month."""
        figures = dict(zip(Upset._fields[2:], upset[2:], strict=True))
        conflict = f"{_replacing(_MONTHLY_PAIR, *figures)} WHERE excluded.surprise > season_upsets.surprise"
        return self.against(loser, "season_upsets", conflict, period=period, **figures)

    def use_allowance(self, kind: str, day: str) -> Statement:
        # The stored day never goes back, or changing the server's zone to and fro would renew the allowance.
        new_day = "excluded.day > league_allowances.day"
        conflict = (
            "ON CONFLICT (guild_id, user_id, kind) DO UPDATE"
            f" SET used = CASE WHEN {new_day} THEN 1 ELSE league_allowances.used + 1 END,"
            f" day = CASE WHEN {new_day} THEN excluded.day ELSE league_allowances.day END"
        )
        return self._insert("league_allowances", conflict, kind=kind, day=day, used=1)

    def award(self, feat: str) -> Statement:
        return self._insert("league_achievements", "ON CONFLICT DO NOTHING", feat=feat, earned_at=self.at)

    def reign(self, board: str, wins: int) -> Statement:
        return self._insert("league_reigns", _replacing("guild_id, board", "user_id", "wins"), board=board, wins=wins)

    def champion(self, name: str, cup: int, victor: str, members: int, cup_name: str = "") -> Statement:
        return self._insert(
            "league_champions", cup=cup, ended_at=self.at, session_id=self.session_id, name=name, victor=victor,
            members=members, cup_name=cup_name,
        )  # fmt: skip


def outsider(
    guild_id: int, session_id: int, at: int, name: str, cup: int, victor: str, members: int, cup_name: str = ""
) -> Statement:
    """Put a generated fighter on the roll of champions or, with no name, one whose member has gone."""
    sql = (
        "INSERT INTO league_champions (guild_id, session_id, ended_at, name, cup, victor, members, cup_name)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    )
    return sql, (guild_id, session_id, at, name, cup, victor, members, cup_name)


def pool_erased_pairs(guild_id: int, user_id: int, day: str) -> Statement:
    """Count a member's games of the day as games against `ERASED`, so that no rival's allowance is renewed."""
    sums = ", ".join(
        f"{one} = excluded.{one} + CASE WHEN league_pairs.day = excluded.day THEN league_pairs.{one} ELSE 0 END"
        for one in ("rated_games", "other_games")
    )
    rivals = " UNION ALL ".join(
        f"SELECT guild_id, {ERASED}, {rival}, 0, 0, day, rated_games, other_games FROM league_pairs"
        f" WHERE {own} = ? AND guild_id + 0 = ? AND day >= ? AND {rival} <> {ERASED}"  # The sum keeps it off the key.
        for own, rival in (("user_id", "rival_id"), ("rival_id", "user_id"))
    )
    sql = (
        f"INSERT INTO league_pairs (guild_id, user_id, rival_id, {', '.join(Pair._fields)}) {rivals}"
        f" ON CONFLICT (guild_id, user_id, rival_id) DO UPDATE SET {sums}, day = excluded.day"
    )
    return sql, (user_id, guild_id, day) * 2


def end_reign(guild_id: int, board: str) -> Statement:
    return "DELETE FROM league_reigns WHERE guild_id = ? AND board = ?", (guild_id, board)


def add_prophecies(guild_id: int, correct: int, calls: int) -> Statement:
    conflict = _summing("league_prophecies", "guild_id", "correct", "calls")
    sql = f"INSERT INTO league_prophecies (guild_id, correct, calls) VALUES (?, ?, ?) {conflict}"
    return sql, (guild_id, correct, calls)


async def members(database: Database, session_id: int) -> set[tuple[int, int]]:
    """Return the number and user of each member whom a session's rows still hold."""
    rows = await database.read("SELECT number, user_id FROM members WHERE session_id = ?", session_id)
    return {(number, user_id) for number, user_id in rows}


async def _about(database: Database, users: Sequence[int], sql: str, *values: object) -> list[Row]:
    rows: list[Row] = []
    for start in range(0, len(users), _USERS_A_QUERY):
        some = users[start : start + _USERS_A_QUERY]
        rows += await database.read(f"{sql} AND user_id IN ({', '.join('?' * len(some))})", *values, *some)
    return rows


async def streaks(database: Database, guild_id: int, users: Sequence[int]) -> dict[int, int]:
    rows = await _about(database, users, "SELECT user_id, streak FROM league_players WHERE guild_id = ?", guild_id)
    return {row[0]: row[1] for row in rows}


async def pairs(database: Database, guild_id: int, users: Sequence[int]) -> dict[tuple[int, int], Pair]:
    sql = (
        f"SELECT user_id, rival_id, {', '.join(Pair._fields)} FROM league_pairs"
        f" WHERE guild_id = ? AND rival_id IN ({', '.join('?' * len(users))})"
    )
    return {(row[0], row[1]): Pair(*row[2:]) for row in await _about(database, users, sql, guild_id, *users)}


async def allowances_used(database: Database, guild_id: int, day: str, users: Sequence[int]) -> list[Row]:
    sql = "SELECT user_id, kind, used FROM league_allowances WHERE guild_id = ? AND day >= ?"
    return await _about(database, users, sql, guild_id, day)


async def skills(database: Database, guild_id: int, board: str, users: Sequence[int]) -> dict[int, Row]:
    sql = "SELECT user_id, mu, sigma FROM league_ratings WHERE guild_id = ? AND board = ?"
    return {row[0]: row[1:] for row in await _about(database, users, sql, guild_id, board)}


async def feats(database: Database, guild_id: int, users: Sequence[int]) -> set[tuple[int, str]]:
    sql = "SELECT user_id, feat FROM league_achievements WHERE guild_id = ?"
    return {(row[0], row[1]) for row in await _about(database, users, sql, guild_id)}


async def boards_played(database: Database, guild_id: int, period: str, users: Sequence[int]) -> set[tuple[int, str]]:
    sql = "SELECT user_id, board FROM league_standings WHERE guild_id = ? AND period = ?"
    return {(row[0], row[1]) for row in await _about(database, users, sql, guild_id, period)}


async def reign(database: Database, guild_id: int, board: str) -> Reign | None:
    sql = "SELECT user_id, wins FROM league_reigns WHERE guild_id = ? AND board = ?"
    return next((Reign(*row) for row in await database.read(sql, guild_id, board)), None)


async def prophecies(database: Database, guild_id: int) -> tuple[int, int] | None:
    """Return how many matches the Jester has called correctly, and how many in all."""
    rows = await database.read("SELECT correct, calls FROM league_prophecies WHERE guild_id = ?", guild_id)
    return (rows[0][0], rows[0][1]) if rows else None


async def load_predictions(database: Database, session_id: int) -> Sequence[Row]:
    sql = "SELECT contest, user_id, name, side FROM predictions WHERE session_id = ? ORDER BY contest, user_id"
    return await database.read(sql, session_id)
