"""Removes controls that can only refuse, when somebody clicks one."""

from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.chat.delivery.restore import NO_CONTROLS
from bot.chat.transport.api import CallError
from bot.chat.transport.custom_ids import Control
from bot.chat.transport.rate_limit import Rank
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError, StoreError
from bot.render.text import escape
from bot.sessions.live.tables import OverError, Tables
from bot.store import sessions as sql
from cogs.competition import store as competitions
from cogs.competition.cards.standings import way_on

if TYPE_CHECKING:
    from bot.chat.delivery.deliveries import Deliveries

MOST_SETTLED = 1024
"""How many messages are remembered. A click races with an edit for seconds only, in which far fewer settle."""
_PLAYING = "ready", "move", "panel"
_TABLE_OVER, _NOT_YOURS = "That game is over.", "You have no seat at this table."


class StaleControls:
    """Judges the message behind each click on a session's control."""

    def __init__(self, tables: Tables, owner: "Deliveries") -> None:
        self._tables, self._owner = tables, owner
        self._settled: deque[int] = deque(maxlen=MOST_SETTLED)

    def settled(self, message_id: int) -> None:
        """Hear that a message has its last form, so that a click that raced with its last edit leaves it alone."""
        self._settled.append(message_id)

    async def refused(self, reply: Reply, control: Control, error: RefusedError) -> bool:
        """Disarm a message that its game has left behind. True if the member has been answered here."""
        if not control.session:
            return False
        with suppress(StoreError, RefusedError):
            if (table := self._tables.by_id.get(control.session)) and self._tables.is_live(table):
                session = await self._tables.committed(table)
                lost = bool(session.fixture) and control.verb in _PLAYING and not session.presence_of(reply.person.id)
                stale = session.game is not None and control.number < max(session.number, 1)
                if control.number > session.number:  # The board is from after the backup that was restored.
                    stale = True
                    self._owner.redraw(table, pictures=True)
                elif (loop := self._owner.loop_of(table)) and loop.failures:
                    self._owner.clicked(table, reply, lend=False)  # The board is behind, and may be writable again.
            else:
                stale = isinstance(error, OverError) or not await sql.load_state(self._tables.database, control.session)
                lost = isinstance(error, OverError)
                if stale and table is None:
                    self._disarm(reply)
            if lost and (place := await competitions.hub_of(self._tables.database, control.session)):
                hub_id, round_number, number = place
                way = way_on(await self._tables.recall(hub_id), round_number, number, reply.person.id)
                await reply.replace(f"{_TABLE_OVER if isinstance(error, OverError) else _NOT_YOURS}\n{way}")
                return True
            if stale and reply.from_private:
                await reply.replace(escape(str(error)))
                return True
        return False

    def clicked(self, reply: Reply, control: Control) -> None:
        """Disarm a second board of a live game. If it is the newer one, the game's own goes below it."""
        table = self._tables.by_id.get(control.session)
        loop = self._owner.loop_of(table) if table else None
        if loop is None or reply.from_private or reply.message_id is None:
            return
        state = loop.message.state
        if state.message in (None, reply.message_id):
            return
        if reply.message_id > state.latest:
            loop.message.overtaken(reply.message_id)
            loop.wake()
        if reply.message_id not in loop.message.left_behind:
            self._disarm(reply)

    def _disarm(self, reply: Reply) -> None:
        async def edit(message_id: int) -> None:
            with suppress(CallError):
                await self._owner.api.edit(reply.channel_id, Rank.SHOW, message_id, NO_CONTROLS)

        if reply.message_id and not reply.from_private and reply.message_id not in self._settled:
            self.settled(reply.message_id)
            self._owner.scheduler.spawn(edit(reply.message_id))
