"""All the parts that a command or a click works with, and the route from a custom id to its handler."""

import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from bot.chat.delivery.deliveries import Delivery
from bot.chat.transport import payloads
from bot.chat.transport.api import Api
from bot.chat.transport.payloads import Control
from bot.chat.transport.reply import Reply
from bot.errors import JesterError, StoreError
from bot.games.game import Event, Mode
from bot.services.erasure import Erasure
from bot.services.retention import Retention
from bot.sessions.clocks import Clocks
from bot.sessions.lobby import Entry
from bot.sessions.scheduler import Scheduler
from bot.sessions.session import Session
from bot.sessions.tables import Table, Tables
from bot.settings import Settings
from bot.store.database import Database

MOST_KEPT = 200
log = logging.getLogger(__name__)


class Click(NamedTuple):
    """A button, a select or a submitted form. `value` is the select's choice, or else the action's argument."""

    reply: Reply
    control: Control
    value: str
    form: dict[str, str]


Handler = Callable[["House", Click], Awaitable[None]]


class House:
    """The running bot, less its connection. Cogs add their own verbs to `handlers`, `entries` and `occasions`."""

    def __init__(self, api: Api, settings: Settings, scheduler: Scheduler) -> None:
        self.api, self.scheduler = api, scheduler
        self.database = Database(settings.database, settings.shards)
        self.tables = Tables(self.database, settings, scheduler.now, self._announce)
        self.delivery: Delivery = Delivery(api, Clocks(self.tables, scheduler))
        self.handlers: dict[str, Handler] = {}
        self.entries: dict[Mode, Callable[[House, Reply], Awaitable[Entry | None]]] = {}
        self.occasions: dict[Mode, Callable[[House, int], Awaitable[Any]]] = {}
        self.kept: dict[str, object] = {}
        self.erasure = Erasure(self.tables, scheduler, self._forget, self._repaint)
        self.retention = Retention(self.database, settings, scheduler)

    def _announce(self, table: Table) -> None:
        self.delivery.announce(table)
        if not self.tables.is_live(table):
            self.retention.game_ended()

    def _forget(self) -> None:
        self.kept.clear()
        self.delivery.follows.retell()

    def _repaint(self, table: Table) -> None:
        """Redraw a board with its pictures, which are otherwise uploaded once for each file name."""
        if courier := self.delivery.courier(table):
            courier.place.pictures = ["" for _ in courier.place.pictures]
            self.delivery.redraw(table)

    def keep(self, value: object) -> str:
        """Hold on for a while to something too large for a custom id, and give a key to it."""
        key = secrets.token_hex(8)
        self.kept[key] = value
        if len(self.kept) > MOST_KEPT:
            del self.kept[next(iter(self.kept))]
        return key

    async def entry(self, mode: Mode, reply: Reply) -> Entry | None:
        """Give what a member always brings to this game, if its cog keeps anything for them."""
        return await self.entries[mode](self, reply) if mode in self.entries else None

    async def options(self, mode: Mode, guild_id: int, chosen: Any) -> Any:
        """Give the options for a table: those chosen, unless the ruleset's depend on the server and the day."""
        return await self.occasions[mode](self, guild_id) if mode in self.occasions else chosen

    async def told(self, channel_id: int) -> tuple[Session, list[Event]] | None:
        """Give the channel's live or last game, with its events as far as the chat has shown them."""
        if table := self.tables.by_channel.get(channel_id):
            session = await self.tables.committed(table)
            if session.game and (courier := self.delivery.courier(table)):
                return session, session.log[: courier.place.shown[0]]
        last = await self.tables.last_played(channel_id)
        return (last, last.log) if last else None

    @asynccontextmanager
    async def change(self, table: Table, reply: Reply) -> AsyncIterator[Session]:
        """Change a session for a member, and let their interaction carry the redraw."""
        async with self.tables.change(table) as session:
            yield session
        self.delivery.offer(table, reply)

    def clicked(self, click: Click) -> Table:
        return self.tables.find(click.control.session)

    async def route(self, reply: Reply, data: payloads.Json) -> None:
        control = payloads.parse(data.get("custom_id", ""))
        try:
            if control is None or control.verb not in self.handlers:
                await reply.refuse("That control is from another version of me. Use /game show or /play for a new one.")
            else:
                value = next(iter(data.get("values") or ()), control.argument)
                await self.handlers[control.verb](self, Click(reply, control, value, payloads.submitted(data)))
        except Exception as error:
            await explain(reply, error, control.session if control else 0)
            if isinstance(error, StoreError) and control and (table := self.tables.by_id.get(control.session)):
                self.delivery.wake(table)  # The commit may have arrived all the same, and the board must then say so.
        await reply.conclude()


async def explain(reply: Reply, error: BaseException, session_id: int = 0) -> None:
    """Tell a member why nothing happened."""
    where = f"guild {reply.guild_id} channel {reply.channel_id}" + f" session {session_id}" * bool(session_id)
    if isinstance(error, StoreError):
        log.warning("%s: %s", where, error)
        await reply.refuse("I could not save or fetch that, so nothing has changed. Please try again in a moment.")
    elif isinstance(error, JesterError):
        await reply.refuse(str(error))
    else:
        log.error("%s: an interaction failed", where, exc_info=error)
        await reply.refuse("Something went wrong on my side, and nothing has changed. Please try again.")
