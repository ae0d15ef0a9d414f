"""Runs the couriers, one at a time in each channel, and decides what a failed call means for a game."""

import logging
from dataclasses import dataclass
from functools import partial

from bot.chat import permissions
from bot.chat.api import Api, CallError, Trouble
from bot.chat.courier import BURIED, Courier
from bot.chat.pen import Pen, Place, read_place
from bot.chat.reply import Reply
from bot.errors import StoreError
from bot.sessions.clocks import RETRY_SECONDS, Clocks
from bot.sessions.tables import OverError, Table
from bot.store import sessions as sql

FLUSH_SECONDS = 1
GIVE_UP_SECONDS = 7 * 86_400
LOBBY_LAG_SECONDS = 30
BUGS_ALLOWED = 3
RESUMED_PER_SECOND = 40
log = logging.getLogger(__name__)


@dataclass(slots=True, eq=False)
class _Run:
    """A courier and how its work is going. `last` is the latest interaction, through which a refusal is explained."""

    courier: Courier
    busy: bool = False
    again: bool = False
    failures: int = 0
    bugs: int = 0
    failing_since: float | None = None
    last: Reply | None = None


class Delivery:
    """Every session's way into the chat. It outlives a session until the last message has arrived."""

    def __init__(self, api: Api, clocks: Clocks) -> None:
        self.api, self.clocks, self.tables, self.scheduler = api, clocks, clocks.tables, clocks.scheduler
        self._runs: dict[Table, _Run] = {}
        self._channels: dict[int, list[_Run]] = {}
        self._blocked: set[_Run] = set()

    def resume(self, stored: list[sql.Unfinished]) -> None:
        """Take up the sessions of an earlier process. Boards that are already right cost no call and no read."""
        tables = {}
        for row in stored:
            table = tables[row.id] = Table(row.id, row.guild_id, row.channel_id)
            self.tables.admit(table, live=row.live)
            self._add(table, read_place(row.place)).courier.pen.unsure = True
        for nth, row in enumerate(sorted(stored, key=lambda row: (not row.behind, row.wait))):
            if row.behind or not row.live:
                self._later(self._runs[tables[row.id]], nth / RESUMED_PER_SECOND)
            else:
                self.clocks.resume(tables[row.id], row.wait / 1000, nth / RESUMED_PER_SECOND)

    def _add(self, table: Table, place: Place) -> _Run:
        pen = Pen(self.api, table.id, table.channel_id, place, self.scheduler.now)
        run = self._runs[table] = _Run(Courier(table, pen, self.clocks))
        self._channels.setdefault(table.channel_id, []).append(run)
        return run

    def courier(self, table: Table) -> Courier | None:
        return self._runs[table].courier if table in self._runs else None

    def announce(self, table: Table) -> None:
        """Hear that a session changed."""
        self.clocks.changed(table)
        if table.id in self.tables.by_id:
            self._wake(self._runs.get(table) or self._add(table, Place()))

    def offer(self, table: Table, reply: Reply, *, lend: bool = True) -> None:
        """Lend the interaction that caused a change, so that the redraw can be its response."""
        if (run := self._runs.get(table)) is None:
            return
        pen = run.courier.pen
        if reply.channel_id == table.channel_id:
            pen.place.uploads = reply.allowed.attach_files or reply.allowed.administrator
        run.last = reply
        if lend and self._channels[table.channel_id][0] is run and reply.unanswered:
            if pen.offer:
                self.scheduler.spawn(pen.offer.finish())
            pen.offer, reply.lent = reply, True
        self._wake(run)

    def repost(self, table: Table, reply: Reply) -> None:
        self._runs[table].courier.repost = True
        self.offer(table, reply)

    def redraw(self, table: Table) -> None:
        """Write the board again even if it seems right, in case it was deleted unseen."""
        if run := self._runs.get(table):
            run.courier.refreshes += 1
            run.courier.pen.doubt()
            self._wake(run)

    def probe(self, tables: list[Table], after: float = 0) -> None:
        """Write boards again, a few a second, to learn whether their channels still exist."""
        for nth, table in enumerate(tables):
            if run := self._runs.get(table):
                run.courier.refreshes += 1
                run.courier.pen.doubt()
                self._later(run, after + nth / RESUMED_PER_SECOND)

    def refresh(self, table: Table) -> None:
        """Redraw for something that is no move, at most once a beat."""

        async def redraw() -> None:
            if run := self._runs.get(table):
                run.courier.refreshes += 1
                self._wake(run)

        if (table, "refresh") not in self.scheduler:
            self.scheduler.after((table, "refresh"), max(self.tables.settings.beat_seconds, 1), redraw)

    def chatter(self, channel_id: int, message_id: int) -> None:
        if runs := self._channels.get(channel_id):
            pen = runs[-1].courier.pen
            pen.chatter += message_id > pen.place.latest > 0
            if pen.chatter == BURIED:  # A game moves at its next prompt, but a lobby may have none for a while.
                self._later(runs[-1], LOBBY_LAG_SECONDS)

    def deleted(self, channel_id: int, message_ids: set[int]) -> None:
        for run in self._channels.get(channel_id, ()):
            if run.courier.place.message in message_ids:
                self.redraw(run.courier.table)

    def retry_blocked(self, guild_id: int) -> None:
        """Hear that a server's permissions or threads changed."""
        for run in self._blocked:
            table = run.courier.table
            if table.guild_id == guild_id and not permissions.cached_missing(
                self.api.client, guild_id, table.channel_id
            ):
                self._later(run, 1)

    async def abandon(self, tables: list[Table]) -> None:
        """End the games of a channel or a server that is gone."""
        for table in tables:
            try:
                await self.clocks.close(table, "lost")
            except StoreError as error:
                log.warning("%s: %s", table, error)
                self.probe([table], after=RETRY_SECONDS)
            else:
                await self._retire(table)

    def tables_in(self, guild_id: int, channel_id: int | None = None) -> list[Table]:
        runs = self._runs.values() if channel_id is None else self._channels.get(channel_id, ())
        return [run.courier.table for run in runs if run.courier.table.guild_id == guild_id]

    def _later(self, run: _Run, seconds: float, *, rested: bool = False) -> None:
        self.scheduler.after((run, rested), seconds, partial(self._alarm, run, rested=rested))

    async def _alarm(self, run: _Run, *, rested: bool) -> None:
        if rested:
            run.courier.rest = 0
        self._wake(run)

    def _wake(self, run: _Run) -> None:
        if run.courier.table not in self._runs:
            return
        first = self._channels[run.courier.table.channel_id][0]  # An earlier game's last message goes first.
        first.again = True
        if not first.busy:
            first.busy = True
            self.scheduler.spawn(self._work(first))

    async def _work(self, run: _Run) -> None:
        courier = run.courier
        try:
            while run.again and courier.table in self._runs:
                run.again = False
                await self._attempt(run)
        finally:
            run.busy = False
            if "flush" not in self.scheduler:
                self.scheduler.after("flush", FLUSH_SECONDS, self._flush)
        await courier.pen.release()

    async def _flush(self) -> None:
        try:
            await self.tables.database.flush()
        except StoreError as error:
            log.warning("%s", error)

    async def _attempt(self, run: _Run) -> None:
        courier = run.courier
        try:
            done = await courier.catch_up()
        except OverError:
            done = True
        except CallError as error:
            await self._failed(run, error)
            return
        except Exception as error:
            await self._faulted(run, error)
            return
        if run.failing_since or run.failures:
            run.failures, run.bugs, run.failing_since = 0, 0, None
            self._blocked.discard(run)
            self.scheduler.cancel((run, False))
        if done:
            await self._retire(courier.table)
        elif not courier.rest:
            self.scheduler.cancel((run, True))
        elif (run, True) not in self.scheduler:
            self._later(run, courier.rest * self.tables.settings.beat_seconds, rested=True)

    async def _retire(self, table: Table) -> None:
        if (run := self._runs.pop(table, None)) is None:
            return
        self.tables.database.later(table.id, sql.drop_delivery(table.id))
        self.tables.forget(table)
        self.clocks.stop(table)
        self._blocked.discard(run)
        for rested in (False, True):
            self.scheduler.cancel((run, rested))
        queue = self._channels[table.channel_id]
        queue.remove(run)
        if queue:
            self._wake(queue[0])
        else:
            del self._channels[table.channel_id]
        await run.courier.pen.release()

    async def _failed(self, run: _Run, error: CallError) -> None:
        courier, trouble = run.courier, error.trouble
        log.info("%s: a call failed: %s", courier.table, error)
        run.failures += 1
        removed = trouble is Trouble.FORBIDDEN and self.api.has_left(courier.table.guild_id)
        if removed or trouble is Trouble.NO_CHANNEL:
            await self.abandon([courier.table])
        elif trouble is Trouble.INVALID or (trouble is Trouble.FILTERED and courier.nameless):
            await self._faulted(run, error)
        elif run.failures <= BUGS_ALLOWED and await self._mend(courier, trouble):
            run.again = True
        elif trouble in (Trouble.FORBIDDEN, Trouble.LOCKED, Trouble.ARCHIVED):
            self._blocked.add(run)
            await self._hold(run, min(30 * 2 ** min(run.failures, 7), 3600))
            await self._explain(run, trouble)
        else:
            await self._mend(courier, trouble)
            await self._hold(run, min(2 ** min(run.failures, 8) / 4, 60))

    async def _mend(self, courier: Courier, trouble: Trouble) -> bool:
        """Do what may let the next try succeed at once, and say if there was anything."""
        match trouble:
            case Trouble.NO_MESSAGE:
                courier.pen.lose()
            case Trouble.TOO_OLD:
                courier.repost = True
            case Trouble.FILTERED:
                courier.nameless = True
                courier.retell()
            case Trouble.ARCHIVED:
                try:
                    await self.api.reopen(courier.table.channel_id)
                except CallError:
                    return False
            case _:
                return False
        return True

    async def _faulted(self, run: _Run, error: Exception) -> None:
        """Handle a failure of our own. One that repeats closes the game, so that its channel is not stuck."""
        table = run.courier.table
        await self._hold(run, RETRY_SECONDS)
        if isinstance(error, StoreError):
            log.warning("%s: %s", table, error)
            return
        log.error("%s: the board could not be drawn", table, exc_info=error)
        run.bugs += 1
        run.courier.retell()
        if run.bugs > BUGS_ALLOWED and self.tables.is_live(table):
            await self.clocks.close(table, "broken")
        elif run.bugs > BUGS_ALLOWED:
            await run.courier.apologise()
            await self._retire(table)

    async def _hold(self, run: _Run, seconds: float) -> None:
        """Stop the clock, since nobody may time out on what they cannot see, and try again later."""
        table, now = run.courier.table, self.scheduler.now()
        self.clocks.stop(table)
        run.courier.pen.card = None
        run.courier.save(-1)
        run.failing_since = run.failing_since or now
        if now - run.failing_since > GIVE_UP_SECONDS:
            await self.abandon([table])
        else:
            self._later(run, seconds)

    async def _explain(self, run: _Run, trouble: Trouble) -> None:
        table = run.courier.table
        if trouble is Trouble.FORBIDDEN:
            names = permissions.cached_missing(self.api.client, table.guild_id, table.channel_id)
            if run.last and not names:
                names = permissions.missing(run.last.allowed, thread=run.last.in_thread)
            why = permissions.advice(names)
        else:
            why = "This thread is locked or archived. Ask a moderator to reopen it."
        log.warning("%s: paused. %s", table, why)
        reply, run.last = run.last, None
        if reply:
            await reply.send(f"⏸️ The game is paused, and nothing is lost. {why} Then use `/game show`.")
