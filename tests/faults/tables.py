"""One table of start commands, and a game that any trial can drive without knowing its rules."""

import random
from dataclasses import dataclass, field

import pytest

from tests.harness.autoplay import moves, take_turn


@dataclass(frozen=True)
class Start:
    """How a ruleset is started; `largest` holds the options for its biggest game."""

    command: str
    options: dict = field(default_factory=dict)
    largest: dict = field(default_factory=dict)
    lobby: bool = True
    turns: bool = True


STARTS = {
    "munchkin": Start("munchkin start"),
    "backstab": Start("munchkin start", {"rules": "backstab"}),
    "tournament": Start("tournament start", {"per_bracket": 1}, largest={"per_bracket": 8}, turns=False),
    "battle": Start("battle start"),
    "gauntlet": Start("battle start", {"rules": "gauntlet"}),
    "duel": Start("duel start", {"turns": "manual"}, lobby=False),
    "showdown": Start("duel challenge"),
}
SHORT_DECK = "deck.txt", "Treasure\n" * 16 + "Dragon\n" * 2
SHORT = Start("munchkin start", {"deck": SHORT_DECK, "shuffle": False})
"""A game of Munchkin in which both players fall in the ninth round."""
every_game = pytest.mark.parametrize("game", STARTS, indirect=True)


def games_with(feature):
    return pytest.mark.parametrize("game", [n for n, start in STARTS.items() if getattr(start, feature)], indirect=True)


class Game:
    """A game in a channel, with a host and one guest."""

    def __init__(self, world, start, channel):
        self.world, self.start, self.channel = world, start, channel
        self.host, self.guest = world.members("Ada", "Bo")
        self.rng = random.Random(0)

    def beside(self, channel=None):
        return Game(self.world, self.start, channel or self.world.channel("other"))

    @property
    def board(self):
        return self.channel.board

    @property
    def tables(self):
        return self.world.bot.house.tables

    @property
    def live(self):
        return self.channel.id in self.tables.by_channel

    def open(self, member=None, **options):
        return (member or self.host).slash(self.channel, self.start.command, **self.start.options | options)

    async def begin(self):
        """Play up to the first prompt for a member, or into the show."""
        await self.open()
        self.id = self.tables.by_channel[self.channel.id].id
        if self.start.lobby:
            await self.guest.press(self.board, "Join")
            await self.host.press(self.board, "Start")
        if self.start.turns:
            await self.world.advance_until(lambda: self.board.mentions)
        return self

    async def session(self):
        return await self.tables.recall(self.id)

    async def state(self):
        """Give the rules' whole state, which includes the dice to come."""
        return (await self.session()).game.save()

    def click(self, board=None):
        board = board or self.board
        return board.mentions[0].click(board, next(one for one in moves(board) if "options" not in one)["custom_id"])

    async def step(self):
        """Make the game move once, by a click or else by its clock."""
        before = await self.state()
        for _ in range(50):
            if not await take_turn(self.board, self.rng):
                await self.world.next_alarm()
            if await self.state() != before:
                return
        raise AssertionError(f"the game is stuck at {self.board}")

    async def lapse(self):
        """Let clocks alone move the game once."""
        before = await self.state()
        for _ in range(50):
            await self.world.next_alarm()
            if await self.state() != before:
                return
        raise AssertionError(f"no clock moves the game at {self.board}")

    async def assert_current(self):
        """Check that the one board is that of the stored state, and that the game goes on from it."""
        number = (await self.session()).game.number
        assert all(f":{number}:" in control["custom_id"] for control in moves(self.board))
        await self.step()

    async def assert_free(self):
        """Check that the channel takes a new game."""
        await self.open(self.guest)
        await self.world.advance(1)
        assert self.tables.by_channel[self.channel.id].id != self.id
        assert self.channel.messages[-1].controls

    async def assert_whole_clock(self):
        """Check that whoever is asked has all of a turn, or of a window, ahead of them."""
        wait = self.tables.wait_of(await self.session())
        assert wait.seconds in (20, 60)
        await self.assert_waits(wait.seconds - 1)

    async def assert_waits(self, seconds):
        before = await self.state()
        await self.world.advance(seconds)
        assert await self.state() == before
        assert self.live
