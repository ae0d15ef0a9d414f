"""Runs the couriers, one at a time in each channel, and tells them what has changed."""

import logging

from bot.chat.delivery.board_message import BoardMessage, DeliveryState, read_state
from bot.chat.delivery.board_writer import BURIED, BoardWriter
from bot.chat.delivery.worker import Worker
from bot.chat.mirrors.follows import Follows
from bot.chat.transport import permissions
from bot.chat.transport.api import Api
from bot.chat.transport.reply import Reply
from bot.errors import StoreError
from bot.sessions.clocks import RETRY_SECONDS, Clocks
from bot.sessions.tables import Table
from bot.store import sessions as sql

FLUSH_SECONDS = 1
LOBBY_LAG_SECONDS = 30
RESUMED_PER_SECOND = 40
log = logging.getLogger(__name__)


class Delivery:
    """Every session's way into the chat. It outlives a session until the last message has arrived."""

    def __init__(self, api: Api, clocks: Clocks) -> None:
        self.api, self.clocks, self.tables, self.scheduler = api, clocks, clocks.tables, clocks.scheduler
        self._workers: dict[Table, Worker] = {}
        self._channels: dict[int, list[Worker]] = {}
        self.follows = Follows(api, clocks, self._flush_soon)

    def resume(self, stored: list[sql.Unfinished]) -> None:
        """Take up the sessions of an earlier process. Boards that are already right cost no call and no read."""
        tables = {}
        for row in stored:
            table = tables[row.id] = Table(row.id, row.guild_id, row.channel_id)
            self.tables.admit(table, live=row.live)
            self._add(table, read_state(row.place)).courier.pen.unsure = True
        for nth, row in enumerate(sorted(stored, key=lambda row: (not row.behind, row.wait))):
            if row.behind or not row.live:
                self._workers[tables[row.id]].later(nth / RESUMED_PER_SECOND)
            else:
                self.clocks.resume(tables[row.id], row.wait / 1000, nth / RESUMED_PER_SECOND)

    def _add(self, table: Table, place: DeliveryState) -> Worker:
        pen = BoardMessage(self.api, table.id, table.channel_id, place, self.scheduler.now)
        worker = self._workers[table] = Worker(BoardWriter(table, pen, self.clocks, self.follows), self)
        self._channels.setdefault(table.channel_id, []).append(worker)
        return worker

    def courier(self, table: Table) -> BoardWriter | None:
        return self._workers[table].courier if table in self._workers else None

    def playing(self, channel_id: int) -> tuple[int, DeliveryState] | None:
        """Give the id and the place of the session that is being written in a channel."""
        workers = self._channels.get(channel_id)
        return (workers[0].courier.table.id, workers[0].courier.place) if workers else None

    def announce(self, table: Table) -> None:
        """Hear that a session changed."""
        self.clocks.changed(table)
        if table.id in self.tables.by_id:
            if table not in self._workers:
                self._add(table, DeliveryState())
            self.wake(table)

    def offer(self, table: Table, reply: Reply, *, lend: bool = True) -> None:
        """Lend the interaction that caused a change, so that the redraw can be its response."""
        if (worker := self._workers.get(table)) is None:
            return
        pen = worker.courier.pen
        if reply.channel_id == table.channel_id:
            pen.place.uploads = reply.allowed.attach_files or reply.allowed.administrator
        worker.last, worker.courier.clicked_at = reply, self.scheduler.now()
        if lend and self._channels[table.channel_id][0] is worker and reply.unanswered:
            if pen.offer:
                self.scheduler.spawn(pen.offer.finish())
            pen.offer, reply.lent = reply, True
        self.wake(table)

    def supersede(self, table: Table, reply: Reply) -> None:
        """Hear that a member was given a private card."""
        if worker := self._workers.get(table):
            worker.supersede(reply)

    def repost(self, table: Table, reply: Reply) -> None:
        self._workers[table].courier.repost = True
        self.offer(table, reply)

    def redraw(self, table: Table) -> None:
        """Write the board again even if it seems right, in case it was deleted unseen."""
        if worker := self._workers.get(table):
            worker.courier.refreshes += 1
            worker.courier.pen.doubt()
            self.wake(table)

    def probe(self, tables: list[Table], after: float = 0) -> None:
        """Write boards again, a few a second, to learn whether their channels still exist."""
        for nth, table in enumerate(tables):
            if worker := self._workers.get(table):
                worker.courier.refreshes += 1
                worker.courier.pen.doubt()
                worker.later(after + nth / RESUMED_PER_SECOND)

    def refresh(self, table: Table) -> None:
        """Redraw for something that is no move, at most once a beat."""

        async def redraw() -> None:
            if worker := self._workers.get(table):
                worker.courier.refreshes += 1
                self.wake(table)

        if (table, "refresh") not in self.scheduler:
            self.scheduler.after((table, "refresh"), max(self.tables.settings.beat_seconds, 1), redraw)

    def chatter(self, channel_id: int, message_id: int) -> None:
        if workers := self._channels.get(channel_id):
            pen = workers[-1].courier.pen
            pen.chatter += message_id > pen.place.latest > 0
            if pen.chatter == BURIED:  # A game moves at its next prompt, but a lobby may have none for a while.
                workers[-1].later(LOBBY_LAG_SECONDS)

    def deleted(self, channel_id: int, message_ids: set[int]) -> None:
        for worker in self._channels.get(channel_id, ()):
            if worker.courier.place.message in message_ids:
                self.redraw(worker.courier.table)

    def retry_blocked(self, guild_id: int) -> None:
        """Hear that a server's permissions or threads changed."""
        self.follows.review(guild_id)
        for table in self.tables.by_guild.get(guild_id, ()):
            worker = self._workers.get(table)
            if (
                worker
                and worker.blocked
                and not permissions.cached_missing(self.api.client, guild_id, table.channel_id)
            ):
                worker.later(1)

    async def abandon(self, tables: list[Table]) -> None:
        """End the games of a channel or a server that is gone."""
        for table in tables:
            try:
                await self.clocks.close(table, "lost")
            except StoreError as error:
                log.warning("%s: %s", table, error)
                self.probe([table], after=RETRY_SECONDS)
            else:
                await self.retire(table)

    def tables_in(self, guild_id: int, channel_id: int | None = None) -> list[Table]:
        workers = self._workers.values() if channel_id is None else self._channels.get(channel_id, ())
        return [worker.courier.table for worker in workers if worker.courier.table.guild_id == guild_id]

    def wake(self, table: Table) -> None:
        if table not in self._workers:
            return
        first = self._channels[table.channel_id][0]  # An earlier game's last message goes first.
        first.again = True
        if not first.busy:
            first.busy = True
            self.scheduler.spawn(self._work(first))

    async def _work(self, worker: Worker) -> None:
        courier = worker.courier
        try:
            while worker.again and courier.table in self._workers:
                worker.again = False
                await worker.attempt()
        finally:
            worker.busy = False
            self._flush_soon()
        await courier.pen.release()

    def _flush_soon(self) -> None:
        if "flush" not in self.scheduler:
            self.scheduler.after("flush", FLUSH_SECONDS, self._flush)

    async def _flush(self) -> None:
        try:
            await self.tables.database.flush()
        except StoreError as error:
            log.warning("%s", error)

    async def retire(self, table: Table) -> None:
        if (worker := self._workers.pop(table, None)) is None:
            return
        self.tables.database.later(table.id, sql.drop_delivery(table.id))
        self.follows.retired(table)
        self.tables.forget(table)
        self.clocks.stop(table)
        worker.dismiss()
        queue = self._channels[table.channel_id]
        queue.remove(worker)
        if queue:
            self.wake(queue[0].courier.table)
        else:
            del self._channels[table.channel_id]
        await worker.courier.pen.release()
