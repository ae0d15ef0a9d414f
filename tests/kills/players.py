"""Members who play game after game. They go by what their channel shows, so a kill may interrupt them anywhere."""

import asyncio
from contextlib import suppress

from tests.harness.autoplay import take_turn
from tests.harness.server import FakeDiscord

GLANCE_SECONDS, ANSWER_SECONDS = 0.04, 10


class Discord(FakeDiscord):
    async def wait_for(self, answer):
        # Before Python 3.12, asyncio.wait_for can swallow a cancellation, and a member would then never stop.
        async with asyncio.timeout(ANSWER_SECONDS):
            await answer._acknowledged.wait()
            await self.until(lambda: answer.complete)


def board_of(channel):
    return max(channel.boards, key=lambda message: message.id, default=None)


class Party:
    """The members of one channel, and of the threads under it. `size` of the crowd play each game of `command`.

    A subclass uses one more feature, and audits it.
    """

    def __init__(self, fake, crowd, rng, command, size, **options):
        self.channel = fake.channel(" ".join(map(str, [command, *options.values()])))
        self.crowd, self.rng = crowd, rng
        self.command, self.size, self.options = command, size, options
        self.finales, self.last_orders = 0, False
        self._finale, self._clicks = None, {}
        self._gather()

    @property
    def places(self):
        return [self.channel, *self.channel.threads]

    @property
    def done(self):
        return self.last_orders and self.finales and not self._asked

    def signs_of_life(self, ledger):
        """Return values that must each change before long."""
        return [(self.finales, sum(ledger.progress[place] for place in self.places))]

    def audit(self, sessions, ledger):
        """Return the feature's faults in the party's own sessions, and how often each part of it was reached."""
        return [], {}

    def told_in(self, channel, sessions):
        """List the sessions whose chapters belong in one of the party's channels."""
        return [one for one in sessions if one.channel_id == channel.id]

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
                    if (board := board_of(place)) and "Join" not in board.labels:
                        await self._move(board)
            await asyncio.sleep(GLANCE_SECONDS * self.rng.uniform(0.5, 1.5))

    def remember(self, answer):
        if answer.source and not answer.source.deleted:
            self._clicks[answer.channel] = answer.member, answer.source, answer.data

    def _gather(self):
        self.host, *self._guests = self.rng.sample(self.crowd, self.size)
        self._asked = self._opened = False

    def _last_result(self):
        return self.channel.finale

    async def _host(self):
        if (finale := self._last_result()) and (self._finale is None or finale.id > self._finale.id):
            self._finale, self.finales = finale, self.finales + 1
            self._gather()
        board = board_of(self.channel)
        self._opened |= board is not None
        if not (self._opened or self.done):
            self._asked = True
            self._opened = not (await self._open()).private
            if not self._opened:
                await asyncio.sleep(10 * GLANCE_SECONDS)
        elif board:
            await self._start(board)

    def _open(self, **more):
        opponent = {"opponent": self._guests[0]} if self.command == "duel challenge" else {}
        return self.host.slash(self.channel, self.command, **self.options, **opponent, **more)

    async def _start(self, board):
        if self._guests and "Join" in board.labels:
            await self._guests[0].press(board, "Join")
            del self._guests[0]
        elif "Start" in board.labels:
            await self.host.press(board, "Start")

    async def _move(self, board):
        if "Ready" not in board.labels:
            await take_turn(board, self.rng)
        elif board.mentions:
            await self.rng.choice(board.mentions).press(board, "Ready")
