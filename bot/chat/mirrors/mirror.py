"""One follow's writer: tells the source's stored story again, as far as the source has shown it."""

from collections.abc import Callable

from msgspec import MsgspecError, Struct, field, msgpack

from bot.chat.delivery.board_message import BoardMessage, DeliveryState
from bot.chat.transport.api import Api
from bot.chat.transport.payloads import Json
from bot.errors import RefusedError
from bot.render import mirrors
from bot.render.boards import heading
from bot.render.cards import Card
from bot.render.registry import LOOKS
from bot.render.story import Mark, Story, narrator_at
from bot.sessions.session import Session
from bot.sessions.tables import Tables
from bot.store.follows import Follow

GAMES_OWED = 4


class Showing(Struct, array_like=True):
    """How far the source has shown a session, on which message, and whether it will show any more."""

    session_id: int
    seen: Mark
    board_id: int
    over: bool


class Progress(Struct, array_like=True):
    """Where a mirror stands. `place` is in the first game that is `owed`, and `told` is the last one finished.

    `since` is a snowflake from when the follow began.
    """

    since: int = 0
    place: DeliveryState = field(default_factory=DeliveryState)
    owed: list[Showing] = []
    told: int = 0
    behind: bool = False


def read_progress(saved: bytes) -> Progress:
    """Read stored progress. If it is damaged, the mirror tells the live game from its beginning."""
    try:
        return msgpack.decode(saved, type=Progress)
    except (MsgspecError, TypeError):
        return Progress()


class MirrorMessage(BoardMessage):
    """A pen in a following channel, where its messages are known by their byline."""

    def __init__(self, api: Api, follow: Follow, progress: Progress, now: Callable[[], float]) -> None:
        super().__init__(api, 0, follow.target_id, progress.place, now)
        self._follow, self._since = follow.key, progress.since
        self._byline = mirrors.byline(follow.source_id)

    def nonce(self, *what: object) -> str:
        return super().nonce(self._follow, self._since, *what)

    def recognises(self, message: Json, card: Card) -> bool:
        return bool(self.place.latest and message["content"] == self._byline == card.content)


class Mirror:
    """Holds a few marks rather than a queue of messages, so falling behind costs no memory."""

    def __init__(self, follow: Follow, progress: Progress, api: Api, tables: Tables) -> None:
        self.follow, self.progress, self.tables = follow, progress, tables
        self.pen = MirrorMessage(api, follow, progress, tables.now)
        self.nameless = False
        self._session: Session | None = None
        self._story: Story | None = None
        self._names: list[str] = []

    def __str__(self) -> str:
        return f"guild {self.follow.guild_id} channel {self.follow.target_id} following {self.follow.source_id}"

    def hear(self, showing: Showing) -> None:
        """Note what the source now shows. With too many games owed, the oldest that is not yet begun is left out."""
        progress = self.progress
        if showing.session_id == progress.told:
            return
        for nth, owed in enumerate(progress.owed):
            if owed.session_id == showing.session_id:
                progress.owed[nth] = showing
                break
        else:
            progress.owed.append(showing)
            if len(progress.owed) > GAMES_OWED:
                del progress.owed[1]
        progress.behind = True

    def retell(self) -> None:
        """Let go of the story, which is worded afresh when next needed."""
        self._session = self._story = None

    def next_game(self) -> None:
        progress = self.progress
        progress.told = progress.owed.pop(0).session_id
        progress.behind, self.nameless = bool(progress.owed), False
        self.pen.turn_page((0, 0))
        self.retell()

    async def step(self) -> None:
        """Write one message: the oldest chapter that is not yet whole."""
        progress, pen = self.progress, self.pen
        showing = progress.owed[0]
        over = showing.over or len(progress.owed) > 1
        try:
            session = await self._read(showing.session_id)
        except RefusedError:  # The game is no longer kept.
            self.next_game()
            return
        pen.session_id = session.id
        if showing.seen > pen.place.start:
            story = self._tell(session, showing.seen)
            if len(story.chapters) > 1:
                await pen.write(mirrors.chapter_card(session, story.chapters[0]))
                del story.chapters[0]
                pen.turn_page(story.chapters[0].start)
                return
            await pen.write(mirrors.latest_card(session, story.chapters[0], showing.board_id, over=over))
        if progress.owed[0] is showing and over:
            self.next_game()
        else:
            progress.behind = progress.owed != [showing]

    async def _read(self, session_id: int) -> Session:
        if self._session and not self._session.live and session_id not in self.tables.by_id:
            return self._session
        return await self.tables.recall(session_id)

    def _tell(self, session: Session, seen: Mark) -> Story:
        assert session.game is not None
        if self._story is None or session is not self._session or session.names() != self._names:
            narrator = narrator_at(session, session.game, nameless=self.nameless)
            self._story = Story(narrator, heading(LOOKS[session.mode]))
            self._session, self._names = session, session.names()
        self._story.seek(session.log, self.pen.place.start, seen)
        return self._story
