"""Keeps one table's board up to date, and decides what a failure means for its game."""

import logging
from contextlib import suppress

from bot.chat.delivery.board_writer import BoardWriter
from bot.chat.delivery.events import TableRetired
from bot.chat.delivery.retry import BLOCKING, RetryLoop
from bot.chat.delivery.state import store_soon
from bot.chat.delivery.unconfirmed import LATEST_SECONDS
from bot.chat.transport import permissions
from bot.chat.transport.api import CallError, FailureKind
from bot.chat.transport.gateway import Gateway
from bot.chat.transport.reply import Reply
from bot.errors import StoreError
from bot.language import ENGLISH, later, speaking, tr
from bot.render.cards import Card
from bot.render.text import countdown
from bot.sessions.live.clocks import RETRY_SECONDS
from bot.sessions.live.tables import OverError
from bot.store import sessions as sql

GIVE_UP_SECONDS = 7 * 86_400
BUGS_ALLOWED = 3
REPOST_SECONDS = 10
APOLOGY = later("Something went wrong on my side, so this game is closed. Start another with `/play`.")
log = logging.getLogger(__name__)


class TableLoop(RetryLoop):
    """The retry loop of a table. Its clock stops while the board cannot be shown, so that nobody loses a turn.

    It writes only while it is `first` in its channel, so that an earlier game's last message goes before its board.
    `last_reply` is the latest interaction, through which a member can be told why the game has paused.
    """

    def __init__(self, writer: BoardWriter, gateway: Gateway, *, first: bool) -> None:
        super().__init__(writer.message, writer.clocks.scheduler)
        self.writer = writer
        self.table = writer.table
        self.first = first
        self._clocks = writer.clocks
        self._gateway = gateway
        self._bugs = 0
        self._next_repost = 0.0
        self._failing_since: float | None = None
        self.last_reply: Reply | None = None

    def __str__(self) -> str:
        return str(self.table)

    def repost(self) -> None:
        """Move the board to the bottom. Requests that soon follow share one move, or none if it is still there."""

        async def move() -> None:
            self.repost()
            self.wake()

        now = self.scheduler.steady()
        if now >= self._next_repost or self.failures:
            self._next_repost = now + REPOST_SECONDS
            self.scheduler.cancel((self, "repost"))
            self.message.repost_wanted = True
        elif self.message.messages_below and not self.message.repost_wanted:
            self.scheduler.after((self, "repost"), self._next_repost - now, move)

    async def _retire(self) -> None:
        """Let go of a table of which nothing more will be shown."""
        if self.stopped:
            return
        self.stop()
        self.scheduler.cancel((self, "repost"))
        self.scheduler.cancel((self, "pause"))
        tables, message = self._clocks.tables, self.message
        store_soon(tables.database, self.scheduler, self.table.id, sql.drop_delivery(self.table.id))
        tables.forget(self.table)
        self._clocks.stop(self.table)
        last_message_ids = tuple(filter(None, (*message.left_behind, message.state.message)))
        tables.events.publish(TableRetired(self.table, last_message_ids))
        await message.release()

    async def write(self) -> None:
        if not self.first:
            return
        try:
            done = await self.writer.catch_up()
        except OverError:
            done = True
        if self._failing_since or self.failures:
            self.succeeded()
            self._bugs = 0
            self._failing_since = None
            self.scheduler.cancel(self)
        if self.message.unconfirmed.renewed:  # This alarm outlives the loop, since a result can be covered too.
            self.message.unconfirmed.renewed = False
            self.scheduler.after((self, "late edits"), LATEST_SECONDS, self._cover_late_edits)
        if done:
            await self._retire()
        elif self.writer.pause is None:
            self.scheduler.cancel((self, "pause"))
        elif (self, "pause") not in self.scheduler:
            self.scheduler.after((self, "pause"), self.writer.pause, self._end_pause)

    async def _cover_late_edits(self) -> None:
        edited, current = self.message.unconfirmed.take_edited(), self.message.state.message
        if current and not self.stopped and edited.pop(current, None):
            self.message.invalidate(pictures=True)
            self.writer.refresh()
            self.wake()
        for message, card in edited.items():
            with suppress(CallError), speaking(self.writer.language):  # A click on it will remove any controls.
                await self.message.rewrite(message, card)

    async def _end_pause(self) -> None:
        self.writer.pause = None
        self.wake()

    async def channel_gone(self) -> None:
        try:
            await self._clocks.close(self.table, "lost")
        except StoreError as error:
            log.warning("%s: %s", self, error)
            self.message.invalidate()  # The next write then fails too, and leads back here.
            self.wake_in(RETRY_SECONDS)
        else:
            await self._retire()

    async def cannot_show(self, error: Exception) -> None:
        """Try again a few times, and then close the game, so that its channel is not stuck."""
        await self.retry_in(RETRY_SECONDS)
        log.error("%s: the board could not be drawn", self, exc_info=error)
        self._bugs += 1
        self.writer.retell()
        if self._bugs > BUGS_ALLOWED and self._clocks.tables.is_live(self.table):
            await self._clocks.close(self.table, "broken")
        elif self._bugs > BUGS_ALLOWED:
            with suppress(CallError), speaking(self.writer.language):
                await self.message.write(Card(content=tr(APOLOGY)))
            await self.writer.pings.remove()
            await self._retire()

    async def retry_in(self, seconds: float, why: FailureKind | None = None) -> None:
        now = self.scheduler.steady()
        self._clocks.stop(self.table)
        self.message.invalidate()
        self.writer.save()
        if why is FailureKind.TEMPORARY and self.message.state.message:
            self.message.unconfirmed.edit_unconfirmed(self.message.state.message)
        self._failing_since = self._failing_since or now
        removed = why is FailureKind.FORBIDDEN and self._gateway.has_left(self.table.guild_id)
        if removed or now - self._failing_since > GIVE_UP_SECONDS:
            await self.channel_gone()
            return
        self.wake_in(seconds)
        if why in BLOCKING:
            await self._explain_pause(why)
        elif seconds > self.backoff.longest:
            await self._explain_wait(seconds)

    async def _explain_wait(self, seconds: float) -> None:
        reply, self.last_reply = self.last_reply, None
        if reply and reply.token.live:
            when = countdown(self.scheduler.now() + seconds)
            with speaking(reply.language):
                # Translators: {when} is a countdown, such as "in 2 minutes".
                await reply.send(
                    tr("⏸️ Discord has asked me to wait. Nothing is lost, and the game goes on {when}.", when=when)
                )

    async def _explain_pause(self, why: FailureKind) -> None:
        reply, self.last_reply = self.last_reply, None
        with speaking(ENGLISH):
            log.warning("%s: paused. %s", self, self._advice(why, reply))
        if reply and reply.token.live:
            with speaking(reply.language):
                advice = self._advice(why, reply)
                await reply.send(
                    tr("⏸️ The game is paused, and nothing is lost. {advice} Then use `/game show`.", advice=advice)
                )

    def _advice(self, why: FailureKind, reply: Reply | None) -> str:
        if why is not FailureKind.FORBIDDEN:
            return tr("This thread is locked or archived. Ask a moderator to reopen it.")
        names = permissions.cached_missing(self.message.api.client, self.table.guild_id, self.table.channel_id)
        return permissions.advice(names or (reply.lacking() if reply else []))
