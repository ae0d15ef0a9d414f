"""What each member was last told in private at a table. Every call here uses a token, outside the shared limit."""

from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from bot.chat.transport.interaction_token import TOKEN_SECONDS
from bot.chat.transport.payloads import NO_CONTROLS
from bot.chat.transport.private_message import PrivateMessage
from bot.chat.transport.reply import Reply
from bot.language import language, later, speaking, tr
from bot.render.cards import Card
from bot.sessions.live.tables import Tables
from bot.sessions.session import Session
from bot.timing.scheduler import Scheduler

DISARM_SECONDS = 2  # Time for the click that moved the game on to redraw its own card.
MOST_DISARMED = 6
MOVED_ON = later("The game has moved on. Open this again from the board.")
OVER = later("The game is over.")


@dataclass(slots=True)
class _Answer:
    """`armed` while it has the session's controls, and `prompt` the point that they are for, if only one."""

    message: PrivateMessage
    sent_at: float
    armed: bool
    prompt: tuple[bool, int] | None
    language: str = field(default_factory=language)


@dataclass(slots=True)
class _TableAnswers:
    """One session's answers by member, and how many cards have been disarmed during play."""

    by_member: dict[int, list[_Answer]] = field(default_factory=dict)
    last_at: float = 0
    disarmed: int = 0


def _point(session: Session) -> tuple[bool, int]:
    return session.game is not None, session.number


class PrivateAnswers:
    """Replaces a member's earlier answer with their new one, and disarms cards that the game has left behind.

    During play only a few cards a game are disarmed unasked. The rest wait for their next click, or for the end.
    """

    def __init__(self, tables: Tables, scheduler: Scheduler) -> None:
        self._tables, self._scheduler = tables, scheduler
        self._sessions: dict[int, _TableAnswers] = {}
        self._under_lobby: dict[int, list[list[PrivateMessage]]] = {}

    def clear_at_start(self, session: Session, reply: Reply) -> None:
        """Have a reply's notices, even those still to be sent, deleted as the lobby above them becomes a board."""
        if session.status == "lobby":
            self._under_lobby.setdefault(session.id, []).append(reply.notices)

    def answered(self, session_id: int, reply: Reply) -> None:
        """Take note of a click's private answers. The card that was clicked stays, and so does any download."""
        now = self._scheduler.steady()
        new = [self._answer(session_id, one, card) for one, card in reply.private_messages if not card.files]
        if not new:
            return
        answers = self._sessions[session_id] = self._sessions.pop(session_id, _TableAnswers())
        answers.last_at, rewritten = now, {one.message.id for one in new}
        for earlier in answers.by_member.get(reply.person.id, ()):
            if earlier.message.id in rewritten or now - earlier.sent_at > TOKEN_SECONDS:
                continue
            if earlier.message.id == reply.message_id:
                new.append(earlier)
            else:
                self._scheduler.spawn(earlier.message.delete())
        answers.by_member[reply.person.id] = new
        while now - self._sessions[oldest := next(iter(self._sessions))].last_at > TOKEN_SECONDS:
            del self._sessions[oldest]

    def session_changed(self, session: Session) -> None:
        if session.status != "lobby":
            for notice in chain.from_iterable(self._under_lobby.pop(session.id, ())):
                self._scheduler.spawn(notice.delete())
        key = (session.id, "disarm")
        if not session.live:
            self._scheduler.cancel(key)
            self._disarm(session)
        elif self._stale(session) and key not in self._scheduler:
            self._scheduler.after(key, DISARM_SECONDS, partial(self._review, session.id))

    def _answer(self, session_id: int, message: PrivateMessage, card: Card) -> _Answer:
        table = self._tables.by_id.get(session_id)
        session = table.session if table else None
        armed = card.session == session_id and any(card.rows)
        # A card with no prompt's number lasts as long as the lobby, or the game, in which it was drawn.
        prompt = (True, card.number) if card.number else (False, 0) if session and not session.game else None
        return _Answer(message, self._scheduler.steady(), armed, prompt)

    def _stale(self, session: Session) -> list[_Answer]:
        if (answers := self._sessions.get(session.id)) is None:
            return []
        fresh_since = self._scheduler.steady() - TOKEN_SECONDS
        armed = [one for held in answers.by_member.values() for one in held if one.armed and one.sent_at > fresh_since]
        if not session.live:
            return armed
        return [one for one in armed if one.prompt not in (None, _point(session))][: MOST_DISARMED - answers.disarmed]

    async def _review(self, session_id: int) -> None:
        table = self._tables.by_id.get(session_id)
        if table and table.session:
            self._disarm(table.session)

    def _disarm(self, session: Session) -> None:
        for answer in self._stale(session):
            answer.armed = False
            self._sessions[session.id].disarmed += 1
            with speaking(answer.language):
                text = tr(MOVED_ON if session.live else OVER)
            self._scheduler.spawn(answer.message.edit(NO_CONTROLS | {"content": text}))
