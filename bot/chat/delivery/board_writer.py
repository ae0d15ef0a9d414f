"""One session's writer: brings the chat up to date with what is stored, checking again after every call."""

from contextlib import suppress

import msgspec

from bot.chat.delivery.board_message import BoardMessage
from bot.chat.mirrors.follows import Follows
from bot.chat.transport import payloads
from bot.chat.transport.api import CallError, FailureKind
from bot.chat.transport.rate_limit import Rank
from bot.render import boards
from bot.render.cards import Card
from bot.render.registry import LOOKS
from bot.render.story import Story, narrator_at
from bot.sessions.clocks import Clock, Clocks
from bot.sessions.session import Session
from bot.sessions.tables import Table
from bot.sessions.waiting import Wait, beat_of, pinged_for
from bot.store import sessions as sql

BURIED = 5
ATTENDED_SECONDS = 60
OLD_SECONDS = 3000  # Discord limits edits to a message that is over an hour old.
APOLOGY = Card(content="Something went wrong on my side, so this game is closed. Start another with `/play`.")


class BoardWriter:
    """Reconciles a session's log, board and ping with the channel.

    `rest` is how many seconds the story is to pause for at the point now shown, if at all. Whoever calls
    `catch_up` times that.
    """

    def __init__(self, table: Table, pen: BoardMessage, clocks: Clocks, follows: Follows) -> None:
        self.table, self.pen, self.place = table, pen, pen.place
        self.clocks, self.tables, self.follows = clocks, clocks.tables, follows
        self.repost = self.nameless = False
        self.rest: float | None = None
        self.refreshes = 0
        self.clicked_at = 0.0
        self._session: Session | None = None
        self._story: Story | None = None
        self._drawn: tuple[object, ...] = ()
        self._number = self._checked = self._swept = -1

    def retell(self) -> None:
        """Word the current chapter afresh at the next pass."""
        self._session = None

    async def catch_up(self) -> bool:
        """Write until the chat shows all that it should for now. True once the session's last message is there."""
        while True:
            session = await self.tables.committed(self.table)
            story, wait = self._tell(session), self.tables.wait_of(session)
            self.pen.rank = self._rank(wait)
            moment = (session.revision, story and story.mark, self.rest, self.refreshes)
            if story and len(story.chapters) > 1:
                first = not self.place.latest
                await self.pen.write(boards.log_card(session, story.chapters[0]))
                del story.chapters[0]
                self.pen.turn_page(story.chapters[0].start)
                self.place.shown = max(self.place.shown, (self.place.start[0], self.place.start[1] + 1))
                self.save(-1)
                if first:  # Until one message is known, there is nowhere to search from after a crash.
                    await self.tables.database.flush()
            elif self._must_move(session):
                self.save(-1)
                await self.tables.database.flush()  # So that a crash between the two calls still brings it back.
                await self.pen.withdraw()
                self.repost = False
            elif moment != self._drawn or self.pen.card is None:
                number, over, self.repost = session.number, not session.live, False
                await self.pen.write(self._card(session, story, wait))
                self._drawn, self._number = moment, number
                self.place.shown = story.mark if story else (0, 0)
                if story:
                    self.follows.shown(self.table, self.place, over=over)
            else:
                shown = self.rest is None or wait.kind == "paused"
                clock = self.clocks.start(self.table, wait) if shown and session.live else None
                if self.pen.offer:
                    await self.pen.release()
                elif not await self._keep_ping(session, wait, clock):
                    self.save(session.revision if shown else -1)
                    return not session.live

    async def apologise(self) -> None:
        """Replace a board that cannot be drawn with words that need no renderer."""
        with suppress(CallError):
            await self.pen.write(APOLOGY)
            if self.place.ping is not None:
                await self.pen.api.delete(self.pen.channel_id, self.pen.rank, self.place.ping)

    def save(self, revision: int) -> None:
        self.tables.database.later(
            self.table.id, sql.put_delivery(self.table.id, revision, msgspec.msgpack.encode(self.place))
        )

    def _rank(self, wait: Wait) -> Rank:
        if self.tables.now() - self.clicked_at < ATTENDED_SECONDS:
            return Rank.ATTENDED_SHOW if wait.kind == "beat" else Rank.ATTENDED_PROMPT
        return Rank.SHOW if wait.kind == "beat" else Rank.PROMPT

    def _tell(self, session: Session) -> Story | None:
        """Let the story run on to its next rest."""
        if session.game is None:
            return None
        if self._story is None or session is not self._session:
            narrator = narrator_at(session, session.game, nameless=self.nameless)
            self._story = Story(narrator, boards.heading(LOOKS[session.mode]))
            self._story.seek(session.log, self.place.start, self.place.shown)
            self._session, self._drawn = session, ()
        paced = session.live and session.attendance.pace == "live"
        if not (paced and (self.rest is not None or session.attendance.paused)):
            beats = self._story.advance(session.log, paced=paced)
            self.rest = beats * beat_of(session.preferences, self.tables.settings.beat_seconds) if beats else None
        return self._story

    def _must_move(self, session: Session) -> bool:
        if self.place.message is None:
            return False
        if self.repost:
            return True
        buried = self.pen.chatter >= BURIED and not (session.game and session.number == self._number)
        return session.live and (buried or self.tables.now() - self.place.posted_at > OLD_SECONDS)

    def _card(self, session: Session, story: Story | None, wait: Wait) -> Card:
        clock = self.clocks.running(self.table, wait)
        deadline = clock.deadline if clock else wait.deadline(self.tables.now())
        if story is None or session.game is None:
            return boards.lobby_card(session, deadline, nameless=self.nameless)
        if not session.live:
            return boards.final_card(session, story.chapters[-1])
        revealing = self.rest is not None or story.mark[0] < len(session.log)
        return boards.board_card(session, session.game, story, wait, deadline, revealing=revealing)

    async def _keep_ping(self, session: Session, wait: Wait, clock: Clock | None) -> bool:
        """Remove a ping that has been answered, or send one that is due. True if that took a call."""
        place, pen = self.place, self.pen
        due = pinged_for(session, wait)
        if place.ping is not None and (not due or place.pinged != session.number):
            try:
                await pen.api.delete(pen.channel_id, pen.rank, place.ping)
            except CallError:
                place.strays = min(place.strays or place.ping, place.ping - 1)
            place.ping = None
            return True
        if place.strays and self._swept != session.revision:
            await self._sweep(session)
            return True
        if not due or place.pinged == session.number or not clock or not (clock.pinging or not session.game):
            return False
        if wait.ping_after and self._checked != session.number:
            # Someone who is slow to move may have lost sight of the board, or it may have been deleted unseen.
            self._checked, self.repost, pen.card = session.number, pen.chatter >= BURIED, None
            return True
        number, card = session.number, boards.ping_card(session, due, clock.deadline)
        strays, place.strays = place.strays, place.strays or place.latest
        self._swept = session.revision  # A ping that arrives unconfirmed is of use until the next change.
        self.save(-1)
        await self.tables.database.flush()  # So that a crash cannot lose track of the ping.
        with suppress(CallError):  # The board is in sight, so the clock runs on with or without its ping.
            place.ping = await pen.api.send(pen.channel_id, pen.rank, payloads.message(card), pen.nonce("ping", number))
            place.strays = strays
        place.pinged = number
        return True

    async def _sweep(self, session: Session) -> None:
        """Look for stray pings. A live game does not wait for that, since its next change brings another try."""
        revision, live = session.revision, session.live
        try:
            await self.pen.sweep()
        except CallError as error:
            if not live and error.trouble is FailureKind.PASSING:
                raise
        self._swept = revision
