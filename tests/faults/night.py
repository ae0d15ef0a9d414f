"""A competition that a trial can drive and look into."""

from cogs.competition import store as competitions
from tests.harness.autoplay import moves

NAMES = "Ada", "Bo", "Cy", "Di", "Eli", "Flo"


class Night:
    """A competition in a channel, hosted by the first of its members."""

    def __init__(self, world, channel):
        self.world, self.channel = world, channel

    @property
    def house(self):
        return self.world.bot.house

    @property
    def boards(self):
        """The boards of its open tables."""
        return [thread.board for thread in self.channel.threads if thread.id in self.house.tables.by_channel]

    async def sign_up(self, entrants, game="showdown", **options):
        self.host, *others = self.members = self.world.members(*NAMES[:entrants])
        await self.host.slash(self.channel, "tournament host", game=game, **options)
        self.id = self.house.tables.here(self.channel.id).id
        for member in others:
            await member.press(self.channel.board, "Join")

    async def start(self):
        await self.host.press(self.channel.board, "Start")

    async def begin(self, entrants, **options):
        await self.sign_up(entrants, **options)
        await self.start()
        await self.world.advance_until(lambda: self.boards)

    async def get_ready(self, board):
        """Have everyone at a table press Ready, and give them once their game waits for a move."""
        players, thread = board.mentions, board.channel
        for member in players:
            await member.press(thread.board, "Ready")
        await self.world.advance(3)
        await self.world.advance_until(lambda: thread.board.mentions and moves(thread.board))
        return players

    async def session(self):
        return await self.house.tables.recall(self.id)

    async def view(self):
        return (await self.session()).game.view(None)

    async def matches(self, round_number=1):
        return (await self.view()).rounds[round_number - 1].matches

    async def claims(self):
        return await competitions.claims(self.house.database, self.id)

    async def endings(self):
        """Give the status of every table that was ever opened."""
        return [(await self.house.tables.recall(claim.table_id)).status for claim in await self.claims()]

    async def champion(self):
        """Wait for the podium, and give the winner's name."""
        await self.world.advance_until(lambda: self.channel.finale)
        seat = (await self.view()).champion
        return None if seat is None else (await self.session()).names()[seat]
