"""Exports all that is stored about one member, as a JSON file that a person can read."""

import asyncio
import json
from datetime import UTC, datetime
from typing import Any

from msgspec import MsgspecError, msgpack

from bot.sessions.session import Attendance
from bot.store import personal
from bot.store.catalogue import MEMBER_COLUMNS
from bot.store.database import Database

FORMAT = 1
_GAMES = "The games that you hosted, joined, moderated or were invited to, with what you chose and played in each."


async def export_of(database: Database, user_id: int, now: float) -> bytes:
    games = [_game(sitting) async for sitting in personal.sittings(database, user_id)]
    held = {"games": {"about": _GAMES, "rows": games}}
    for table in personal.personal_tables(database):
        rows = await personal.rows_of(database, table, user_id)
        held[table.name] = {"about": table.about, "rows": rows}
    return await asyncio.to_thread(_written, held, user_id, now)


def _written(held: dict[str, dict[str, Any]], user_id: int, now: float) -> bytes:
    for part in held.values():
        part["rows"] = [{key: _shown(key, value, user_id) for key, value in row.items()} for row in part["rows"]]
    whole = {"format": FORMAT, "user_id": str(user_id), "exported_at": _time(now), "data": held}
    return json.dumps(whole, ensure_ascii=False, indent=2).encode() + b"\n"


def _shown(column: str, value: Any, user_id: int) -> Any:
    if value is None:
        return None
    if column in MEMBER_COLUMNS and value != user_id:
        return "another member"
    if column.endswith("_id"):  # Many JSON readers would round a 64-bit number.
        return str(value)
    return _time(value / 1000) if column in ("opened_at", "ended_at", "earned_at", "barred_at") else value


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def _game(sitting: personal.Sitting) -> dict[str, Any]:
    facts = ("guild_id", "channel_id", "game", "rules", "status", "opened_at", "ended_at")
    game = {"session_id": sitting.head.id} | {fact: getattr(sitting.head, fact) for fact in facts}
    try:
        attendance, picks = msgpack.decode(sitting.seating, type=Attendance), msgpack.decode(sitting.head.plan)["picks"]
        moves = [move for step in sitting.moves for move in msgpack.decode(step)]
    except MsgspecError:  # A session that was set aside as unreadable.
        return game
    seats = [
        {"seat": nth, "choice": picks[nth], "moves": ", ".join(move for by, move in moves if by == nth)}
        for nth, seat in enumerate(attendance.seats)
        if seat.member == sitting.member
    ]
    if sitting.member in attendance.waiting:
        game["waiting_list_place"] = attendance.waiting.index(sitting.member) + 1
    if attendance.check_in and sitting.member in attendance.check_in.awaited:
        game["checked_in"] = False
    presence = attendance.presence.get(sitting.member)
    return game | {"host": attendance.host == sitting.member, "left": bool(presence and presence.left), "seats": seats}
