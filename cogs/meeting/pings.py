"""Sends a lobby's one ping, and deletes it when the lobby is gone, through failed calls, kills and restarts."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from bot.chat.delivery.events import TableRetired
from bot.chat.house import House, Service
from bot.chat.transport import payloads, permissions
from bot.chat.transport.api import CallError, FailureKind
from bot.chat.transport.rate_limit import Rank
from bot.errors import StoreError
from bot.render.cards import Card
from bot.sessions.live.tables import OverError, TableChanged
from bot.store.engines.base import Statement
from cogs.league.news import News
from cogs.meeting import cards, store
from cogs.meeting.store import Call


class CallPings(Service):
    """Holds the stored `calls`, by session. Each is stored before its ping is sent, so that none is lost track of."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self.calls: dict[int, Call] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        house.events.subscribe(TableChanged, lambda event: self._review(event.table.id))
        house.events.subscribe(TableRetired, lambda event: self._review(event.table.id))

    async def start(self) -> None:
        self.calls = {call.session_id: call for call in await store.calls(self.house.database)}
        for session_id in self.calls:
            self._review(session_id)

    def lock_of(self, guild_id: int) -> asyncio.Lock:
        """Return the lock to hold while choosing and pinging, so that two lobbies cannot both call one member."""
        return self._locks.setdefault(guild_id, asyncio.Lock())

    async def send(self, call: Call, card: Card, *, also: Sequence[Statement], undo: Sequence[Statement]) -> None:
        """Store a call together with `also`, and ping. If Discord refuses the ping, run `undo` and forget the call."""
        database = self.house.database
        await database.write(store.put_call(call), *also)
        self.calls[call.session_id] = call
        self._review(call.session_id)  # The lobby may have ended meanwhile.
        try:
            sent = call._replace(message_id=await self._post(call, card))
        except CallError as error:
            if error.kind is not FailureKind.TEMPORARY:
                await database.write(store.drop_call(call), *undo)
                del self.calls[call.session_id]
            raise
        self.calls[call.session_id] = sent
        with suppress(StoreError):  # Without its id, the ping is searched for.
            await database.write(store.put_call(sent))

    async def _post(self, call: Call, card: Card) -> int:
        nonce = payloads.nonce(f"call {call.session_id}")
        return await self.house.api.send(call.channel_id, Rank.ATTENDED_SHOW, payloads.message(card), nonce)

    def _review(self, session_id: int) -> None:
        if call := self.calls.get(session_id):
            job = partial(self._remove_if_over, call.guild_id, session_id)
            self.house.service(News).run(call.guild_id, f"removing the call of session {session_id}", job)

    async def _remove_if_over(self, guild_id: int, session_id: int) -> None:
        house = self.house
        async with self.lock_of(guild_id):
            call = self.calls.get(session_id)
        with suppress(OverError):
            if (await house.tables.committed(house.tables.find(session_id))).status == "lobby":
                return
        if call is None:
            return
        try:
            if message_id := call.message_id or await self._find(call):
                await house.api.delete(call.channel_id, Rank.SHOW, message_id)
        except CallError as error:
            if error.kind is FailureKind.TEMPORARY:
                raise
        await house.database.write(store.drop_call(call))
        del self.calls[session_id]

    async def _find(self, call: Call) -> int | None:
        """Find a ping that was never confirmed. Where history is closed, a send with its nonce returns it."""
        api = self.house.api
        if not permissions.reads_history(api.client, call.guild_id, call.channel_id):
            return await self._post(call, cards.PLACEHOLDER)
        for one in await api.own_messages(call.channel_id, Rank.SHOW, call.board_id):
            if one["content"].startswith(cards.PING_MARK) and cards.lobby_link(call) in one["content"]:
                return int(one["id"])
        return None
