"""How far a session has been shown in the chat, and the storing of that."""

import logging
from collections.abc import Hashable
from typing import TypeVar

from msgspec import MsgspecError, Struct, msgpack

from bot.errors import StoreError
from bot.render.story import Mark
from bot.store.database import Database
from bot.store.engines.base import Statement
from bot.timing.scheduler import Scheduler

S = TypeVar("S")
FLUSH_SECONDS = 1
log = logging.getLogger(__name__)


class DeliveryState(Struct, array_like=True):
    """What the chat shows of a session. It is mostly stored lazily, so after a crash it may be a little behind.

    `message` holds the chapter that begins at `start`, told as far as `shown`. `latest` is the newest message known
    to be the session's. `ping` was sent for prompt `pinged`, and unconfirmed pings may lie after the message `strays`.
    The last ping tried was for prompt `ping_tried`. `heard` is the newest message heard of in the channel, whoever
    sent it. `era` changes when a restored backup is noticed, so that no nonce from after the backup is used again.
    A long clock's `deadline` is for the wait `timed`. The last reminder was for prompt `reminded`.
    `by_post` lets a start count the table against the right quota without reading its session.
    """

    message: int | None = None
    latest: int = 0
    posted_at: int = 0
    reposts: int = 0
    start: Mark = (0, 0)
    shown: Mark = (0, 0)
    pictures: list[str] = []
    uploads: bool = True
    ping: int | None = None
    pinged: int = -1
    strays: int = 0
    ping_tried: int = -1
    heard: int = 0
    era: int = 0
    deadline: float = 0
    timed: tuple[str, int] | None = None
    reminded: int = -1
    by_post: bool = False


def read_state(saved: bytes | None, kind: type[S]) -> S:
    """Decode a stored state. A damaged one starts afresh, which costs only new messages."""
    try:
        return msgpack.decode(saved, type=kind) if saved else kind()
    except (MsgspecError, TypeError):
        return kind()


def store_soon(database: Database, scheduler: Scheduler, key: Hashable, statement: Statement) -> None:
    """Store a write with the next commit, and make that commit shortly if no move does."""

    async def flush() -> None:
        try:
            await database.flush()
        except StoreError as error:
            log.warning("%s", error)

    database.later(key, statement)
    if "flush" not in scheduler:
        scheduler.after("flush", FLUSH_SECONDS, flush)
