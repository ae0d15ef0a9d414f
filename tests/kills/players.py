"""Members who play game after game. They go by what their channel shows, so a kill may interrupt them anywhere."""

import asyncio
from contextlib import suppress

from tests.harness.autoplay import take_turn
from tests.harness.server import FakeDiscord

GLANCE_SECONDS, ANSWER_SECONDS = 0.04, 10
# A command, its options, and the members who play.
GAMES = (
    ("munchkin start", {"rules": "classic"}, 3),
    ("munchkin start", {"rules": "backstab"}, 3),
    ("tournament start", {}, 3),
    ("battle start", {"rules": "classic"}, 2),
    ("battle start", {"rules": "gauntlet"}, 2),
    ("duel start", {"turns": "manual"}, 1),
    ("duel challenge", {}, 2),
    ("tournament host", {"game": "showdown", "rounds": 2}, 4),
)


class Discord(FakeDiscord):
    async def wait_for(self, answer):
        # Before Python 3.12, asyncio.wait_for can swallow a cancellation, and a member would then never stop.
        async with asyncio.timeout(ANSWER_SECONDS):
            await answer._acknowledged.wait()
            await self.until(lambda: answer.complete)


def board_of(channel):
    return max(channel.boards, key=lambda message: message.id, default=None)


class Party:
    """The members of one channel, and of the threads that a competition opens under it."""

    def __init__(self, channel, game, crowd, rng):
        self.channel, self.crowd, self.rng = channel, crowd, rng
        self.command, self.options, self.size = game
        self.finales, self.last_orders = 0, False
        self._finale, self._clicks = None, {}
        self._gather()

    @property
    def places(self):
        return [self.channel, *self.channel.threads]

    @property
    def done(self):
        return self.last_orders and not self._asked

    async def play(self):
        """Play until cancelled. Members first repeat some of their last clicks, as if unsure that they counted."""
        for member, message, data in self._clicks.values():
            if self.rng.random() < 0.3:
                member.click(message, data["custom_id"], data.get("values"))
        self._clicks.clear()
        while True:
            with suppress(TimeoutError):  # The bot drops a click that it comes to late.
                await self._host()
                for place in self.places:
                    await self._move(place)
            await asyncio.sleep(GLANCE_SECONDS * self.rng.uniform(0.5, 1.5))

    def remember(self, answer):
        if answer.source and not answer.source.deleted:
            self._clicks[answer.channel] = answer.member, answer.source, answer.data

    def _gather(self):
        self.host, *self._guests = self.rng.sample(self.crowd, self.size)
        self._asked = self._opened = False

    async def _host(self):
        if (finale := self.channel.finale) and (self._finale is None or finale.id > self._finale.id):
            self._finale, self.finales = finale, self.finales + 1
            self._gather()
        board = board_of(self.channel)
        self._opened |= board is not None
        if not (self._opened or self.done):
            self._asked = True
            opponent = {"opponent": self._guests[0]} if self.command == "duel challenge" else {}
            answer = await self.host.slash(self.channel, self.command, **self.options, **opponent)
            self._opened = not answer.private
            if answer.private:
                await asyncio.sleep(10 * GLANCE_SECONDS)
        elif board and self._guests and "Join" in board.labels:
            await self._guests[0].press(board, "Join")
            del self._guests[0]
        elif board and "Start" in board.labels:
            await self.host.press(board, "Start")

    async def _move(self, place):
        board = board_of(place)
        if board is None or "Join" in board.labels:
            return
        if "Ready" not in board.labels:
            await take_turn(board, self.rng)
        elif board.mentions:
            await self.rng.choice(board.mentions).press(board, "Ready")
