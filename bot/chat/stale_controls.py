"""Removes controls that can only refuse, when somebody clicks one."""

from collections import deque
from contextlib import suppress

from bot.chat.delivery.events import TableRetired
from bot.chat.events import Refusing
from bot.chat.house import House, Service
from bot.chat.transport.api import CallError
from bot.chat.transport.custom_ids import Control
from bot.chat.transport.payloads import NO_CONTROLS
from bot.chat.transport.rate_limit import Rank
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError, StoreError
from bot.render.text import escape
from bot.sessions.live.tables import OverError
from bot.store import sessions as sql

MOST_SETTLED = 1024
"""How many messages are remembered. A click races with an edit for seconds only, in which far fewer settle."""


class StaleControls(Service):
    """Judges the message behind each click on a session's control."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._settled: deque[int] = deque(maxlen=MOST_SETTLED)
        """Messages in their last form, which a click that raced with their last edit must leave alone."""
        house.events.subscribe(TableRetired, lambda event: self._settled.extend(event.last_message_ids))

    async def refused(self, reply: Reply, control: Control, error: RefusedError) -> bool:
        """Disarm a message that its game has left behind. True if the member has been answered here."""
        if not control.session:
            return False
        tables, delivery = self.house.tables, self.house.delivery
        with suppress(StoreError, RefusedError):
            if (table := tables.by_id.get(control.session)) and tables.is_live(table):
                session = await tables.committed(table)
                stale = session.game is not None and control.number < max(session.number, 1)
                if control.number > session.number:  # The board is from after the backup that was restored.
                    stale = True
                    delivery.redraw(table, pictures=True)
                elif (loop := delivery.loop_of(table)) and loop.failures:
                    delivery.hand_over(table, reply, lend=False)  # The board is behind, and may be writable again.
            else:
                stale = isinstance(error, OverError) or not await sql.load_state(tables.database, control.session)
                if stale and table is None:
                    self._disarm(reply)
            if (await self.house.events.ask(Refusing(reply, control, error))).answered:
                return True
            if stale and reply.from_private:
                await reply.replace(escape(str(error)))
                return True
        return False

    def check_board(self, reply: Reply, control: Control) -> None:
        """Disarm a second board of a live game. If it is the newer one, the game's own goes below it."""
        table = self.house.tables.by_id.get(control.session)
        loop = self.house.delivery.loop_of(table) if table else None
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
                await self.house.api.edit(reply.channel_id, Rank.SHOW, message_id, NO_CONTROLS)

        if reply.message_id and not reply.from_private and reply.message_id not in self._settled:
            self._settled.append(reply.message_id)
            self.house.scheduler.spawn(edit(reply.message_id))
