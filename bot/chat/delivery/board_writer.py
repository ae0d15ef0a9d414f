"""Decides what a session's channel should show next, and writes it."""

from contextlib import suppress

from msgspec import msgpack

from bot.chat.delivery.board_message import BURIED, BoardMessage
from bot.chat.delivery.events import BoardShown
from bot.chat.delivery.pings import Pings
from bot.chat.delivery.restore import RestoreCheck
from bot.chat.delivery.state import store_soon
from bot.chat.events import Finishing
from bot.chat.transport.rate_limit import Rank
from bot.errors import StoreError
from bot.language import ENGLISH, language, speaking
from bot.render import boards
from bot.render.cards import Card
from bot.render.story import Mark, Story, narrator_at
from bot.sessions.live.clocks import Clock, Clocks
from bot.sessions.live.tables import Table
from bot.sessions.session import Session
from bot.sessions.waiting import Wait, beat_of
from bot.store import sessions as sql

ATTENDED_SECONDS = 60
SETTLED_SECONDS = 15  # So that a hub's board does not chase each of a round's new threads down the channel.
OLD_SECONDS = 3000  # Discord limits edits to a message that is over an hour old.
BEHIND = -1
"""The revision that is stored while the chat may show less than the database holds."""


class BoardWriter:
    """Brings a session's log, board and ping up to date, comparing them with the stored session after every call.

    `pause` is the seconds that the story should wait at the point now shown; the caller times it, and then clears it.
    `attended_at` is when a member last used the table.

    The delivery state is stored lazily, but also straight after a game's first post and before each later one. So
    while the database takes writes it never names an older message as the board, and a newer one means a restore.
    """

    def __init__(self, table: Table, message: BoardMessage, clocks: Clocks) -> None:
        self.table = table
        self.message, self.state = message, message.state
        self.clocks, self.tables = clocks, clocks.tables
        self.pings = Pings(message)
        self.restore_check = RestoreCheck(message)
        self._saved_revision: int | None = None
        self.pause: float | None = None
        self.attended_at = 0.0
        self.language = ENGLISH
        self._shown_prompt = -1
        self._refreshes = 0
        self._story: Story | None = None
        self._story_of: tuple[Session, bool, int] | None = None
        self._drawn: tuple[object, ...] = ()

    def refresh(self) -> None:
        """Draw the board again at the next pass, though the session has not changed."""
        self._refreshes += 1

    def retell(self) -> None:
        """Word the current chapter afresh at the next pass."""
        self._story_of = None

    def details(self, session: Session) -> Card | None:
        """Return the game's Details card, from a narrator that knows no more than the board has told."""
        if session.game is None:
            return None
        fits = self._story_of == (session, False, len(session.picks)) and language() == session.language
        story = self._story if self._story and fits else self._retold(session, nameless=False)
        wait = self.tables.wait_of(session)
        revealing = self._revealing(session, story)
        scene = boards.scene_of(session, session.game, wait, self._deadline(wait), revealing=revealing)
        return boards.details_card(session, story, scene)

    async def catch_up(self) -> bool:
        """Write until the chat shows all that it should for now. True once the session's last message is there."""
        while True:
            session = await self.tables.committed(self.table)
            self.language = session.language
            with speaking(self.language):
                if (done := await self._step(session)) is not None:
                    return done

    async def _step(self, session: Session) -> bool | None:
        """Make the next write. If none is due, return whether the session is over."""
        message = self.message
        story, wait = self._advance_story(session), self.tables.wait_of(session)
        message.rank = self._rank(wait)
        message.turn = wait.kind == "turn" and self.pause is None
        moment = (session.revision, story and story.mark, self.pause, self._refreshes)
        if story and len(story.chapters) > 1:
            await self._write(boards.log_card(session, story.chapters[0]))
            del story.chapters[0]
            message.next_chapter(story.chapters[0].start)
        elif self._must_repost(session, wait):
            await self._save_now()  # So that a crash between deleting and posting still brings the board back.
            await message.delete()
        elif moment != self._drawn or message.showing is None:
            number, over = session.number, not session.live
            card = self._card(session, story, wait)
            if over:
                card = (await self.tables.events.ask(Finishing(session, card, message.nameless))).card
            await self._write(card, story.mark if story else None)
            self._drawn, self._shown_prompt = moment, number
            if story:
                board = None if over else card
                self.tables.events.publish(BoardShown(self.table, self.state.message or 0, self.state.shown, board))
        elif message.unconfirmed.arrivals:
            await message.delete_late_arrivals()
        elif session.live and self.restore_check.due():
            await message.release()
            await self.restore_check.run()
        else:
            shown = self.pause is None or wait.kind == "paused"
            clock = self._start_clock(wait) if shown and session.live else None
            if message.lent:
                await message.release()
            elif not await self.pings.update(session, wait, clock, self._save_now):
                self.save(session.revision if shown else BEHIND)
                return not session.live
        return None

    def save_heard(self) -> None:
        """Have the next commit store the channel's newest message, so that a start finds nothing unknown there."""
        if self._saved_revision is not None:
            statement = sql.put_delivery(self.table.id, self._saved_revision, msgpack.encode(self.state))
            self.tables.database.later(self.table.id, statement)

    def save(self, revision: int = BEHIND) -> None:
        self._saved_revision = revision
        self.state.by_post = self.table.by_post
        statement = sql.put_delivery(self.table.id, revision, msgpack.encode(self.state))
        store_soon(self.tables.database, self.clocks.scheduler, self.table.id, statement)

    async def _save_now(self) -> None:
        self.save()
        await self.tables.database.flush()

    async def _write(self, card: Card, shown: Mark | None = None) -> None:
        """Show a card, and keep the stored state close enough that a restart finds the message and posts no second."""
        first = not self.state.latest
        if self.state.message is None and not first:
            # A restart would otherwise resume in the old message, and take the new one for a sign of a restored backup.
            await self._save_if_possible()
        await self.message.write(card, shown)
        if first:  # With no message to search from, this one is known only by its controls, which it may soon lose.
            await self._save_if_possible()

    async def _save_if_possible(self) -> None:
        await self.message.release()
        with suppress(StoreError):  # A channel must not be left without a board for as long as a disk is full.
            await self._save_now()

    def _rank(self, wait: Wait) -> Rank:
        if self.clocks.scheduler.steady() - self.attended_at < ATTENDED_SECONDS:
            return Rank.ATTENDED_SHOW if wait.kind == "beat" else Rank.ATTENDED_PROMPT
        return Rank.SHOW if wait.kind == "beat" else Rank.PROMPT

    def _advance_story(self, session: Session) -> Story | None:
        """Tell the story on to its next pause."""
        if session.game is None:
            return None
        subject = session, self.message.nameless, len(session.picks)  # A latecomer's seat needs a name.
        if self._story is None or self._story_of != subject:
            self._story = self._retold(session, nameless=self.message.nameless)
            self._story_of, self._drawn = subject, ()
        paced = session.live and session.attendance.pace == "live"
        if not (paced and (self.pause is not None or session.attendance.paused)):
            beats = self._story.advance(session.log, paced=paced)
            self.pause = beats * beat_of(session.preferences, self.tables.settings.beat_seconds) if beats else None
        return self._story

    def _retold(self, session: Session, *, nameless: bool) -> Story:
        """Tell the story afresh, as far as it has been shown."""
        assert session.game is not None
        story = Story(narrator_at(session, session.game, nameless=nameless), boards.heading(session.mode))
        story.seek(session.log, self.state.start, self.state.shown)
        return story

    def _revealing(self, session: Session, story: Story) -> bool:
        return self.pause is not None or story.mark[0] < len(session.log)

    def _deadline(self, wait: Wait) -> float:
        if clock := self.clocks.running(self.table, wait):
            return clock.deadline
        # A stored deadline that passed while nobody could move gives way to a whole new clock.
        now = self.tables.now()
        kept = self.state.timed == (wait.kind, wait.number) and self.state.deadline > now
        return self.state.deadline if kept else wait.deadline(now)

    def _start_clock(self, wait: Wait) -> Clock:
        clock = self.clocks.start(self.table, wait, self._deadline(wait))
        self.state.timed = (wait.kind, wait.number) if wait.outlasts_restarts else None
        self.state.deadline = clock.deadline if wait.outlasts_restarts else 0
        return clock

    def _must_repost(self, session: Session, wait: Wait) -> bool:
        if self.state.message is None:
            return False
        age = self.tables.now() - self.state.posted_at
        # A board stays put under those who are answering it. A hub's asks nobody, for a whole round.
        answering = session.game and session.number == self._shown_prompt
        stays = age < SETTLED_SECONDS if wait.kind == "tables" else answering
        buried = self.message.messages_below >= BURIED and not stays
        return self.message.repost_wanted or (session.live and (buried or age > OLD_SECONDS))

    def _card(self, session: Session, story: Story | None, wait: Wait) -> Card:
        deadline = self._deadline(wait)
        additions = self.tables.events.publish(boards.Additions(session, self.message.nameless))
        if story is None or session.game is None:
            return boards.lobby_card(session, deadline, nameless=self.message.nameless, buttons=additions.buttons)
        if not session.live:
            return boards.final_card(session, story.chapters[-1], additions.buttons, additions.afterwards)
        revealing = self._revealing(session, story)
        return boards.board_card(session, session.game, story, wait, deadline, revealing=revealing, additions=additions)
