"""Keeps a delivery loop for each table, and wakes it when its channel may need to change."""

from contextlib import suppress

from bot.chat.delivery.board_message import BURIED, BoardMessage
from bot.chat.delivery.board_writer import BoardWriter
from bot.chat.delivery.events import TableRetired
from bot.chat.delivery.private_answers import PrivateAnswers
from bot.chat.delivery.state import DeliveryState, read_state
from bot.chat.delivery.table_loop import TableLoop
from bot.chat.delivery.unconfirmed import LATEST_SECONDS
from bot.chat.transport import permissions
from bot.chat.transport.api import Api, CallError
from bot.chat.transport.gateway import Gateway
from bot.chat.transport.reply import Reply
from bot.sessions.live.clocks import Clocks
from bot.sessions.live.tables import Table, TableChanged
from bot.store import sessions as sql

LOBBY_LAG_SECONDS = 30
RESUMED_PER_SECOND = 40


class Deliveries:
    """Holds each table's loop until its last message has arrived. A channel's loops run one after another."""

    def __init__(self, api: Api, gateway: Gateway, clocks: Clocks) -> None:
        self._api = api
        self._gateway = gateway
        self._clocks = clocks
        self._tables = clocks.tables
        self._scheduler = clocks.scheduler
        self.private_answers = PrivateAnswers(clocks.tables, clocks.scheduler)
        self._loops: dict[Table, TableLoop] = {}
        self._by_channel: dict[int, list[TableLoop]] = {}
        self._lingering: set[BoardMessage] = set()
        """The boards of games that have just ended, for which a follow-up may yet arrive."""
        self._tables.events.subscribe(TableChanged, self._table_changed)
        self._tables.events.subscribe(TableRetired, self._table_retired)

    async def resume(self) -> None:
        """Take up the sessions of an earlier process. Boards that are already right cost no call and no read."""
        stored = await sql.unfinished(self._tables.database)
        for row in stored:
            state = read_state(row.place, DeliveryState)
            table = Table(row.id, row.guild_id, row.channel_id, by_post=state.by_post)
            self._tables.admit(table, live=row.live)
            loop = self._add(table, state)
            loop.message.may_have_sent = loop.writer.restore_check.pending = True
        for nth, row in enumerate(sorted(stored, key=lambda row: (not row.behind, row.wait))):
            table = self._tables.by_id[row.id]
            deadline = self._loops[table].message.state.deadline
            seconds = deadline - self._scheduler.now() if deadline else row.wait / 1000
            if row.behind or not row.live or seconds < 0:
                self._loops[table].wake_in(nth / RESUMED_PER_SECOND)
            else:
                self._clocks.resume(table, seconds, nth / RESUMED_PER_SECOND)

    def _add(self, table: Table, state: DeliveryState) -> TableLoop:
        message = BoardMessage(self._api, table.id, table.guild_id, table.channel_id, state, self._scheduler.now)
        queue = self._by_channel.setdefault(table.channel_id, [])
        loop = self._loops[table] = TableLoop(BoardWriter(table, message, self._clocks), self._gateway, first=not queue)
        queue.append(loop)
        return loop

    def loop_of(self, table: Table) -> TableLoop | None:
        return self._loops.get(table)

    def state_of(self, table: Table) -> DeliveryState | None:
        return self._loops[table].message.state if table in self._loops else None

    def showing_in(self, channel_id: int) -> tuple[Table, DeliveryState] | None:
        """Return the table that is being written in a channel, and its delivery state."""
        loops = self._by_channel.get(channel_id)
        return (loops[0].table, loops[0].message.state) if loops else None

    def tables_in(self, guild_id: int, channel_id: int | None = None) -> list[Table]:
        loops = self._loops.values() if channel_id is None else self._by_channel.get(channel_id, ())
        return [loop.table for loop in loops if loop.table.guild_id == guild_id]

    def wake(self, table: Table) -> None:
        if table in self._loops:
            self._by_channel[table.channel_id][0].wake()

    def _table_changed(self, event: TableChanged) -> None:
        table = event.table
        if table.id in self._tables.by_id and table not in self._loops:
            self._add(table, DeliveryState())
        if table.session:
            self.private_answers.session_changed(table.session)
        self.wake(table)

    def _table_retired(self, event: TableRetired) -> None:
        loop = self._loops.pop(event.table)
        if loop.message.unconfirmed.awaits_follow_up:
            self._linger(loop.message)
        queue = self._by_channel[event.table.channel_id]
        queue.remove(loop)
        if queue:
            queue[0].first = True
            queue[0].wake()
        else:
            del self._by_channel[event.table.channel_id]

    def hand_over(self, table: Table, reply: Reply, *, lend: bool = True) -> None:
        """Pass the interaction behind a change to the table's board. With `lend`, the redraw may be its response."""
        if (loop := self._loops.get(table)) is None:
            return
        message = loop.message
        loop.last_reply = reply
        loop.writer.attended_at = self._scheduler.steady()
        if reply.channel_id == table.channel_id:
            message.state.uploads = reply.allowed.attach_files or reply.allowed.administrator
        if not reply.unanswered:
            message.keep_token(reply)
        elif lend and loop.first:
            if message.lent:
                self._scheduler.spawn(message.lent.finish())
            reply.lent = True
            message.lent = reply
        self.wake(table)

    def lacks_token(self, table: Table) -> bool:
        """Return whether a table's board is being edited through its channel, for want of a click's token."""
        loop = self._loops.get(table)
        return loop is not None and loop.first and not loop.message.tokens.can_edit

    def repost(self, table: Table, reply: Reply) -> None:
        self._loops[table].repost()
        self.hand_over(table, reply)

    def redraw(self, table: Table, *, pictures: bool = False, after: float | None = None) -> None:
        """Write the board again even if it seems right, in case it or its channel was deleted unseen."""
        if loop := self._loops.get(table):
            loop.message.invalidate(pictures=pictures)
            loop.writer.refresh()
            if after is None:
                self.wake(table)
            else:
                loop.wake_in(after)

    def refresh(self, table: Table) -> None:
        """Redraw for a change that is not a move, such as a prediction, at most once a beat."""

        async def redraw() -> None:
            self.reshow(table)

        if (table, "refresh") not in self._scheduler:
            self._scheduler.after((table, "refresh"), max(self._tables.settings.beat_seconds, 1), redraw)

    def reshow(self, table: Table) -> None:
        """Draw a board again now, and publish `BoardShown`. That costs no call if the board is already right."""
        if loop := self._loops.get(table):
            loop.writer.refresh()
            self.wake(table)

    def message_posted(self, channel_id: int, message_id: int) -> None:
        if loops := self._by_channel.get(channel_id):
            loops[-1].message.other_message_posted(message_id)
            loops[-1].writer.save_heard()
            if loops[-1].message.messages_below == BURIED:  # A game moves at its next prompt, but a lobby has none.
                loops[-1].wake_in(LOBBY_LAG_SECONDS)

    def answer_posted(self, channel_id: int, message_id: int, interaction_id: int) -> None:
        """Note a public answer of the bot's, which may be a follow-up that a board had given up for lost."""
        for loop in self._by_channel.get(channel_id, ()):
            if loop.message.unconfirmed.answer_posted(interaction_id, message_id):
                loop.wake()
        for message in self._lingering:
            if message.unconfirmed.answer_posted(interaction_id, message_id):
                self._scheduler.spawn(self._tidy(message))

    async def _tidy(self, message: BoardMessage) -> None:
        with suppress(CallError):
            await message.delete_late_arrivals()

    def _linger(self, message: BoardMessage) -> None:
        async def forget() -> None:
            self._lingering.discard(message)

        self._lingering.add(message)
        self._scheduler.after((message, "linger"), LATEST_SECONDS, forget)

    def messages_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        for loop in self._by_channel.get(channel_id, ()):
            if loop.message.state.message in message_ids:
                self.redraw(loop.table)

    def permissions_changed(self, guild_id: int) -> None:
        for table in self._tables.by_guild.get(guild_id, ()):
            loop = self._loops.get(table)
            if loop and loop.blocked and not permissions.cached_missing(self._api.client, guild_id, table.channel_id):
                loop.wake_in(1)
            elif loop and not loop.failures and loop.writer.restore_check.due():
                loop.wake()

    async def abandon(self, tables: list[Table]) -> None:
        """End the games of a channel or a server that is gone."""
        for table in tables:
            if loop := self._loops.get(table):
                await loop.channel_gone()
