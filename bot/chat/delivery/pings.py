"""The short message that notifies members who are invited, or slow to move."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.chat.delivery import post_cards
from bot.chat.delivery.board_message import BURIED, BoardMessage
from bot.chat.transport import payloads
from bot.chat.transport.api import CallError, FailureKind
from bot.render import boards
from bot.render.cards import Card
from bot.sessions.live.clocks import Clock
from bot.sessions.session import Session
from bot.sessions.waiting import Wait, is_mid_turn, pinged_for

PLACEHOLDER = Card(content="⏰")

Save = Callable[[], Awaitable[None]]


class Pings:
    """Sends at most one ping for each prompt, and by post one reminder in its place, and deletes it once answered."""

    def __init__(self, board: BoardMessage) -> None:
        self._board, self._api, self._state = board, board.api, board.state
        self._checked_prompt = self._swept_revision = -1

    async def update(self, session: Session, wait: Wait, clock: Clock | None, save: Save) -> bool:
        """Take one step towards the right ping, or return False if there is none. `save` stores the delivery state."""
        state, due = self._state, pinged_for(session, wait)
        # A ping or reminder that is in doubt is not swept yet: once deleted, its nonce cannot bring it back.
        in_doubt = due and state.ping is None and state.ping_tried == session.number
        if state.ping is not None and (not due or state.pinged != session.number):
            await self.remove()
        elif state.strays and self._swept_revision != session.revision and not in_doubt:
            await self._sweep(session)
        elif due and clock and clock.reminding and state.reminded != session.number:
            number = session.number
            card = post_cards.reminder_card(session, due, clock.deadline)
            await self.remove()
            await self._send(session, number, card, "reminder", save)
            state.reminded = number
        elif not due or state.pinged == session.number or not clock or (session.game and not clock.pinging):
            return False
        elif wait.ping_after and self._checked_prompt != session.number:
            # Someone who is slow to move may have lost sight of the board, or it may have been deleted unseen.
            self._checked_prompt = session.number
            self._board.invalidate()
            if self._board.messages_below >= BURIED:
                self._board.repost_wanted = True
        elif not wait.by_post:
            await self._send(session, session.number, boards.ping_card(session, due, clock.deadline), "ping", save)
        elif absent := tuple(member for member in due if not is_mid_turn(session, member)):
            card = post_cards.turn_card(session, absent, clock.deadline, nameless=self._board.nameless)
            await self._send(session, session.number, card, "ping", save)
        else:
            state.pinged = session.number
        return True

    async def remove(self) -> None:
        state, board = self._state, self._board
        if state.ping is not None:
            try:
                await self._api.delete(board.channel_id, board.rank, state.ping)
            except CallError:
                state.strays = min(state.strays or state.ping, state.ping - 1)
            state.ping = None

    async def _send(self, session: Session, number: int, card: Card, kind: str, save: Save) -> None:
        state, board = self._state, self._board
        body = payloads.message(card)
        strays, state.strays = state.strays, state.strays or state.latest
        state.ping_tried = number
        swept = self._swept_revision
        self._swept_revision = session.revision  # A ping that arrives unconfirmed is of use until it is answered.
        await save()  # So that a crash cannot lose track of the ping.
        with suppress(CallError):  # The board is in sight, so the clock runs on with or without its ping.
            state.ping = await self._api.send(board.channel_id, board.rank, body, board.nonce(kind, number))
            state.strays, state.heard = strays, max(state.heard, state.ping)
            self._swept_revision = swept
        state.pinged = number

    async def _sweep(self, session: Session) -> None:
        """Delete pings whose sending or removal was never confirmed. A live game tries again at its next change."""
        state, board, revision, live = self._state, self._board, session.revision, session.live
        try:
            found = await self._api.own_messages(board.channel_id, board.rank, state.strays)
            if not (found or board.reads_history):
                await self._sweep_by_nonce()
            for one in found:
                is_ping = one["content"].startswith("<@") and not one["embeds"] and self._api.sent(one)
                if is_ping and int(one["id"]) != state.ping:
                    await self._api.delete(board.channel_id, board.rank, int(one["id"]))
            state.strays = 0
        except CallError as error:
            if not live and error.kind is FailureKind.TEMPORARY:
                raise
        self._swept_revision = revision

    async def _sweep_by_nonce(self) -> None:
        """Delete the last ping without reading the channel: a send with its nonce gives it back, if it arrived."""
        state, board = self._state, self._board
        if state.ping is not None or state.ping_tried < 0:
            return
        nonce = board.nonce("ping", state.ping_tried)
        try:
            ping = await self._api.send(board.channel_id, board.rank, payloads.message(PLACEHOLDER), nonce)
        except CallError as error:
            if error.kind is not FailureKind.NO_MESSAGE:
                raise
        else:
            await self._api.delete(board.channel_id, board.rank, ping)
