"""Writes a followed channel's games again in the following channel, as far as they have been shown there."""

from collections.abc import Mapping

from msgspec import Struct, field

from bot.chat.delivery.board_message import BoardMessage
from bot.chat.delivery.state import DeliveryState
from bot.chat.events import Finishing
from bot.chat.house import House
from bot.chat.transport.payloads import Json
from bot.errors import RefusedError
from bot.language import language
from bot.render.boards import Additions, heading
from bot.render.cards import Card
from bot.render.sides import side_names
from bot.render.story import Mark, Story, narrator_at
from bot.sessions.session import Session
from cogs.follow import cards
from cogs.follow.forecast import Forecast
from cogs.follow.store import Follow

GAMES_PENDING = 4


class Showing(Struct, array_like=True):
    """How far the source has shown a session, on which message, and whether it will show any more."""

    session_id: int
    seen: Mark
    board_id: int
    over: bool


class Progress(Struct, array_like=True):
    """How far a mirror has got. `pending` lists the games still to show, and `state` is for the first of them.

    `told` is the last game finished, and `since` a snowflake from when the follow began.
    """

    since: int = 0
    state: DeliveryState = field(default_factory=DeliveryState)
    pending: list[Showing] = []
    told: int = 0
    behind: bool = False


class MirrorMessage(BoardMessage):
    """A mirror's current message, which is recognised by its byline."""

    def __init__(self, house: House, follow: Follow, progress: Progress) -> None:
        super().__init__(house.api, 0, follow.guild_id, follow.target_id, progress.state, house.tables.now)
        self._follow, self._since = follow.key, progress.since
        self._source_id = follow.source_id

    def nonce(self, *what: object) -> str:
        return super().nonce(self._follow, self._since, *what)

    def recognises(self, message: Json, card: Card) -> bool:
        return bool(self.state.latest and message["content"] == cards.byline(self._source_id) == card.content)


class Mirror:
    """The writer of one follow. It holds a few marks and no queue of messages, so falling behind costs no memory.

    It tells the log itself, but takes the table from `boards` as the source drew it, so that it is never ahead.
    Those are kept only in memory, so after a restart the table returns with the next move.
    """

    def __init__(self, house: House, follow: Follow, progress: Progress, boards: Mapping[int, Card | None]) -> None:
        self.tables = house.tables
        self.follow = follow
        self.progress = progress
        self.message = MirrorMessage(house, follow, progress)
        self._house = house
        self._boards = boards
        self._forecast = Forecast(house)
        self._session: Session | None = None
        self._story: Story | None = None
        self._names: tuple[list[str], bool, str] = [], False, ""

    def spoken(self) -> str:
        """Return the language of the following channel."""
        return self._house.languages.of(self.follow.guild_id, self.follow.target_id)

    def source_showed(self, showing: Showing) -> None:
        """Note what the source now shows. With too many games pending, the oldest that is not yet begun is left out."""
        progress = self.progress
        if showing.session_id == progress.told:
            return
        for nth, pending in enumerate(progress.pending):
            if pending.session_id == showing.session_id:
                progress.pending[nth] = showing
                break
        else:
            progress.pending.append(showing)
            if len(progress.pending) > GAMES_PENDING:
                del progress.pending[1]
        progress.behind = True

    def retell(self) -> None:
        """Let go of the story, which is worded afresh when next needed."""
        self._session = self._story = None

    def next_game(self) -> None:
        progress = self.progress
        progress.told = progress.pending.pop(0).session_id
        progress.behind = bool(progress.pending)
        self.message.nameless = False
        self.message.next_chapter((0, 0))
        self._forecast = Forecast(self._house)
        self.retell()

    async def write_next(self) -> None:
        """Write one message: the oldest chapter that is not yet whole."""
        progress, message = self.progress, self.message
        showing = progress.pending[0]
        over = showing.over or len(progress.pending) > 1
        table = None if over or message.nameless else self._boards.get(showing.session_id)
        try:
            session = await self._read(showing.session_id)
        except RefusedError:  # The game is no longer kept.
            self.next_game()
            return
        message.session_id = session.id
        if message.repost_wanted:
            await message.delete()
        chances_due = False
        if showing.seen > message.state.start:
            story = self._story_to(session, showing.seen)
            if len(story.chapters) > 1:
                await message.write(cards.chapter_card(session, story.chapters[0]))
                del story.chapters[0]
                message.next_chapter(story.chapters[0].start)
                return
            additions = self.tables.events.publish(Additions(session, message.nameless))
            card = cards.latest_card(additions, story.chapters[0], table, showing.board_id, over=over)
            if showing.over:
                card = (await self.tables.events.ask(Finishing(session, card, message.nameless))).card
            elif not over:
                place = showing.seen[0]
                if point := await self._forecast.at(session, place):
                    card = cards.with_favourite(card, point, side_names(session, nameless=message.nameless))
                chances_due = self._forecast.lags(place)
            await message.write(card)
        if progress.pending[0] is showing and over:
            self.next_game()
        else:
            progress.behind = chances_due or len(progress.pending) > 1 or progress.pending[0] is not showing

    async def _read(self, session_id: int) -> Session:
        if self._session and not self._session.live and session_id not in self.tables.by_id:
            return self._session
        return await self.tables.recall(session_id)

    def _story_to(self, session: Session, seen: Mark) -> Story:
        assert session.game is not None
        names = session.names(), self.message.nameless, language()
        if self._story is None or session is not self._session or names != self._names:
            narrator = narrator_at(session, session.game, nameless=self.message.nameless)
            self._story = Story(narrator, heading(session.mode))
            self._session, self._names = session, names
        self._story.seek(session.log, self.message.state.start, seen)
        return self._story
