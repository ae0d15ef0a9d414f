"""Keeps one table's board up to date, and decides what a failure means for its game."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.chat.delivery.board_writer import BoardWriter
from bot.chat.delivery.retry import BLOCKING, RetryLoop
from bot.chat.delivery.unconfirmed import LATEST_SECONDS
from bot.chat.transport import permissions
from bot.chat.transport.api import CallError, FailureKind
from bot.chat.transport.reply import Reply
from bot.render.cards import Card
from bot.render.text import countdown
from bot.sessions.live.clocks import RETRY_SECONDS
from bot.sessions.live.tables import OverError

if TYPE_CHECKING:
    from bot.chat.delivery.deliveries import Deliveries

GIVE_UP_SECONDS = 7 * 86_400
BUGS_ALLOWED = 3
REPOST_SECONDS = 10
APOLOGY = Card(content="Something went wrong on my side, so this game is closed. Start another with `/play`.")
log = logging.getLogger(__name__)


class TableLoop(RetryLoop):
    """The retry loop of a table. Its clock stops while the board cannot be shown, so that nobody loses a turn."""

    def __init__(self, writer: BoardWriter, owner: "Deliveries") -> None:
        super().__init__(writer.message, writer.clocks.scheduler)
        self.writer, self.table, self._clocks, self._owner = writer, writer.table, writer.clocks, owner
        self._bugs = 0
        self._next_repost = 0.0
        self._failing_since: float | None = None
        self._last_reply: Reply | None = None

    def __str__(self) -> str:
        return str(self.table)

    def clicked(self, reply: Reply, *, lend: bool) -> None:
        """Hear of the interaction behind a change. With `lend`, the redraw may be its response."""
        if reply.channel_id == self.table.channel_id:
            self.message.allow_uploads(allowed=reply.allowed.attach_files or reply.allowed.administrator)
        self._last_reply = reply
        self.writer.clicked()
        if not reply.unanswered:
            self.message.keep_token(reply)
        elif lend and self._owner.is_first(self.table) and (earlier := self.message.borrow(reply)):
            self.scheduler.spawn(earlier.finish())

    def repost(self) -> None:
        """Move the board to the bottom. Requests that soon follow share one move, or none if it is still there."""

        async def move() -> None:
            self.repost()
            self.wake()

        now = self.scheduler.steady()
        if now >= self._next_repost or self.failures:
            self._next_repost = now + REPOST_SECONDS
            self.scheduler.cancel((self, "repost"))
            self.message.request_repost()
        elif self.message.messages_below and not self.message.repost_wanted:
            self.scheduler.after((self, "repost"), self._next_repost - now, move)

    def stop(self) -> None:
        super().stop()
        self.scheduler.cancel((self, "repost"))
        self.scheduler.cancel((self, "pause"))

    async def write(self) -> None:
        if not self._owner.is_first(self.table):  # An earlier game's last message goes first.
            return
        try:
            done = await self.writer.catch_up()
        except OverError:
            done = True
        if self._failing_since or self.failures:
            self.succeeded()
            self._bugs, self._failing_since = 0, None
            self.scheduler.cancel(self)
        if self.message.doubts.renewed:  # This alarm outlives the loop, since a result can be covered too.
            self.message.doubts.renewed = False
            self.scheduler.after((self, "doubts"), LATEST_SECONDS, self._cover_late_edits)
        if done:
            await self._owner.retire(self.table)
        elif self.writer.pause is None:
            self.scheduler.cancel((self, "pause"))
        elif (self, "pause") not in self.scheduler:
            self.scheduler.after((self, "pause"), self.writer.pause, self._end_pause)

    async def _cover_late_edits(self) -> None:
        edited, current = self.message.doubts.take_edited(), self.message.state.message
        if current and not self.stopped and edited.pop(current, None):
            self._owner.redraw(self.table, pictures=True)
        for message, card in edited.items():
            with suppress(CallError):  # A click on it will remove any controls.
                await self.message.rewrite(message, card)

    async def _end_pause(self) -> None:
        self.writer.pause_ended()
        self.wake()

    async def channel_gone(self) -> None:
        await self._owner.abandon([self.table])

    async def cannot_show(self, error: Exception) -> None:
        """Try again a few times, and then close the game, so that its channel is not stuck."""
        await self.retry_in(RETRY_SECONDS)
        log.error("%s: the board could not be drawn", self, exc_info=error)
        self._bugs += 1
        self.writer.retell()
        if self._bugs > BUGS_ALLOWED and self._clocks.tables.is_live(self.table):
            await self._clocks.close(self.table, "broken")
        elif self._bugs > BUGS_ALLOWED:
            with suppress(CallError):
                await self.message.write(APOLOGY)
            await self.writer.pings.remove()
            await self._owner.retire(self.table)

    async def retry_in(self, seconds: float, why: FailureKind | None = None) -> None:
        now = self.scheduler.steady()
        self._clocks.stop(self.table)
        self.message.invalidate()
        self.writer.save()
        if why is FailureKind.TEMPORARY and self.message.state.message:
            self.message.doubts.edit_unconfirmed(self.message.state.message)
        self._failing_since = self._failing_since or now
        removed = why is FailureKind.FORBIDDEN and self._owner.gateway.has_left(self.table.guild_id)
        if removed or now - self._failing_since > GIVE_UP_SECONDS:
            await self.channel_gone()
            return
        self.wake_in(seconds)
        if why in BLOCKING:
            await self._explain_pause(why)
        elif seconds > self.backoff.longest:
            await self._explain_wait(seconds)

    async def _explain_wait(self, seconds: float) -> None:
        reply, self._last_reply = self._last_reply, None
        if reply and reply.token.live:
            when = countdown(self.scheduler.now() + seconds)
            await reply.send(f"⏸️ Discord has asked me to wait. Nothing is lost, and the game goes on {when}.")

    async def _explain_pause(self, why: FailureKind) -> None:
        table, reply, self._last_reply = self.table, self._last_reply, None
        if why is FailureKind.FORBIDDEN:
            names = permissions.cached_missing(self.message.api.client, table.guild_id, table.channel_id)
            if reply and not names:
                names = permissions.missing(
                    reply.allowed, thread=reply.in_thread, voice=reply.channel_type in permissions.VOICED
                )
            advice = permissions.advice(names)
        else:
            advice = "This thread is locked or archived. Ask a moderator to reopen it."
        log.warning("%s: paused. %s", table, advice)
        if reply and reply.token.live:
            await reply.send(f"⏸️ The game is paused, and nothing is lost. {advice} Then use `/game show`.")
