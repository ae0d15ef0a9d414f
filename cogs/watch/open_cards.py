"""Redraws the newest Watch cards as their games move. Every call here uses a token, outside the shared limit."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.chat.house import House, Service
from bot.chat.transport import payloads
from bot.chat.transport.interaction_token import TOKEN_SECONDS
from bot.chat.transport.private_message import PrivateMessage
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError, StoreError
from bot.language import language, speaking
from bot.render.cards import Card
from bot.sessions.session import Session
from cogs.watch.broadcasts import Broadcasts

REDRAW_SECONDS = 6
MOST_OPEN = 100
SENT_AT_ONCE = 2


@dataclass(slots=True)
class _OpenCard:
    """A member's card as it was last drawn, and when the token that can edit it was given."""

    session_id: int
    message: PrivateMessage
    card: Card
    opened_at: float
    may_watch: Callable[[], Awaitable[bool]]
    language: str


class OpenCards(Service):
    """Each member's newest card, for the `MOST_OPEN` who pressed last. The others have their Refresh button.

    It looks at the games on a clock of its own, so that a player's click does no work for spectators.
    """

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._scheduler = house.scheduler
        self._broadcasts = house.service(Broadcasts)
        self._by_member: dict[int, _OpenCard] = {}
        self._turnstile = asyncio.Semaphore(SENT_AT_ONCE)

    async def show(self, reply: Reply, session: Session, may_watch: Callable[[], Awaitable[bool]]) -> None:
        """Answer with a member's card, in place of the message clicked, and redraw it while they `may_watch`."""
        user_id = reply.person.id
        self.close(user_id)
        card = await self._broadcasts.card(session, user_id)
        async with self._turnstile:  # A crowd's cards go a few to each turn of the event loop, with moves between.
            await asyncio.sleep(0)
        await reply.replace(card)
        if not (session.live and reply.private_messages):
            return
        message, _ = reply.private_messages[-1]
        self._by_member[user_id] = _OpenCard(session.id, message, card, self._scheduler.steady(), may_watch, language())
        if len(self._by_member) > MOST_OPEN:
            del self._by_member[next(iter(self._by_member))]
        self._look_again()

    def close(self, user_id: int) -> None:
        """Stop redrawing a member's card."""
        self._by_member.pop(user_id, None)

    def _look_again(self) -> None:
        if self._by_member and self not in self._scheduler:
            self._scheduler.after(self, REDRAW_SECONDS, self._redraw_all)

    async def _redraw_all(self) -> None:
        fresh_since = self._scheduler.steady() - TOKEN_SECONDS
        self._by_member = {user_id: one for user_id, one in self._by_member.items() if one.opened_at > fresh_since}
        watched = {one.session_id for one in self._by_member.values()}
        await asyncio.gather(*map(self._redraw_game, watched))  # Together, so that no game waits for another's chances.
        self._look_again()

    async def _redraw_game(self, session_id: int) -> None:
        with suppress(RefusedError, StoreError):  # The cards stay as they are, and Refresh will say why.
            await self._redraw(await self.house.tables.recall(session_id))

    async def _redraw(self, session: Session) -> None:
        for user_id, one in [*self._by_member.items()]:
            if one.session_id != session.id:
                continue
            with speaking(one.language):
                card = await self._broadcasts.card(session, user_id)
            admitted = card == one.card or await one.may_watch()
            if self._by_member.get(user_id) is not one:  # A click has drawn a newer one meanwhile.
                continue
            if not admitted:
                self.close(user_id)
                continue
            if session.id not in self.house.tables.by_id:  # Its last message has been shown.
                del self._by_member[user_id]
            if card != one.card:
                one.card = card
                self._scheduler.spawn(one.message.edit(payloads.message(card)))
                await asyncio.sleep(0)  # Clicks go between the cards.
