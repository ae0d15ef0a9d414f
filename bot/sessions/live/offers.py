"""Offers to open a table in a thread. They are stored, so that they outlive a restart."""

import secrets
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from typing import Any, get_type_hints

import msgspec
from msgspec import msgpack

from bot.errors import InputError, RefusedError
from bot.games.game import Mode
from bot.games.registry import find_mode
from bot.language import later
from bot.sessions.lobby import Entry
from bot.sessions.opening import Opening
from bot.sessions.session import Person
from bot.sessions.typed_names import NOBODY
from bot.store import offers as sql
from bot.store.database import Database
from bot.store.engines.base import Statement

LAPSE_SECONDS = 3600
MOST_A_MEMBER = 5
LAPSED = later("That offer was used or has lapsed. Start the game again with the thread option.")


class Offers:
    """Makes offers, and lets each be taken once, by the member to whom it was made."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._being_taken: set[int] = set()

    async def make(self, opening: Opening, guild_id: int, user_id: int) -> sql.Offer:
        now = self._now()
        offer_id = int(now * 1000) << 20 | secrets.randbits(20)
        fields = opening._asdict() | {"mode": (opening.mode.game, opening.mode.rules)}
        offer = sql.Offer(offer_id, guild_id, int(now) + LAPSE_SECONDS, msgpack.encode(fields))
        named = {*_people(opening), *(opening.authors or {}).values()} - {NOBODY}
        await self._database.write(
            *sql.drop_lapsed(int(now)), *sql.keep_newest(user_id, MOST_A_MEMBER - 1), *sql.add(offer, user_id, named)
        )
        return offer

    @asynccontextmanager
    async def take(self, key: str, user_id: int) -> AsyncIterator[tuple[Opening, list[Statement]]]:
        """Yield an offer's table, and the statements that use the offer up. It stands until they are committed."""
        offer_id = int(key) if key.isdecimal() else 0
        if not 0 < offer_id < 2**63 or offer_id in self._being_taken:
            raise RefusedError(LAPSED)
        self._being_taken.add(offer_id)
        try:
            stored = await sql.load(self._database, offer_id, user_id, int(self._now()))
            if stored is None:
                raise RefusedError(LAPSED)
            yield _decoded(stored), sql.drop(offer_id)
        finally:
            self._being_taken.discard(offer_id)


def _people(value: object) -> Iterator[int]:
    if isinstance(value, Person):
        yield value.id
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _people(item)


def _decoded(stored: bytes) -> Opening:
    fields, types = msgpack.decode(stored), get_type_hints(Opening)
    try:
        mode = find_mode(*fields.pop("mode"))
        types["options"] = mode.types.options
        return Opening(mode, **{name: _with_picks(msgspec.convert(fields[name], types[name]), mode) for name in fields})
    except (msgspec.MsgspecError, InputError, KeyError):  # It was made by another version.
        raise RefusedError(LAPSED) from None


def _with_picks(value: Any, mode: Mode) -> Any:
    """Convert the picks of any entries in a value to their type, which depends on the ruleset."""
    if isinstance(value, Entry) and value.pick is not None:
        return value._replace(pick=msgspec.convert(value.pick, mode.types.pick))
    if isinstance(value, dict):
        return {key: _with_picks(item, mode) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_with_picks(item, mode) for item in value)
    return value
