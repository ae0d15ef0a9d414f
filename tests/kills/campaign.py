"""Starts the bot, lets members play, and kills it."""

import asyncio
import multiprocessing
import operator
import signal
from collections import Counter
from contextlib import asynccontextmanager, suppress

from tests.kills import life
from tests.kills.features import ByPost, CheckingIn, Followed, LateSeat
from tests.kills.ledger import Ledger
from tests.kills.players import Party, board_of

NAMES = "Ada", "Bo", "Cy", "Di", "Eli", "Flo", "Gus", "Hal"
# A kind of party, its command, its size and the command's options.
GAMES = (
    (Party, "munchkin start", 3, {"rules": "classic"}),
    (Followed, "munchkin start", 3, {"rules": "backstab"}),
    (LateSeat, "munchkin start", 1, {"rules": "backstab"}),
    (Followed, "tournament start", 3, {}),
    (Party, "battle start", 2, {"rules": "classic"}),
    (Party, "battle start", 2, {"rules": "gauntlet"}),
    (Party, "duel start", 1, {"turns": "manual"}),
    (Followed, "duel challenge", 2, {}),
    (ByPost, "duel challenge", 2, {"clock": 86_400}),
    (CheckingIn, "tournament host", 5, {"game": "showdown", "rounds": 2, "zone": "UTC"}),
)
MOST_CALLS, START_UP_CALLS = 40, 5
AMBUSHES = "callback", "send", "followup", "edit", "edit_reply", "delete delete_reply", "history", "create_thread"
ROLL_CALL_EVERY = 25
STUCK_SECONDS = 60


class CampaignError(Exception):
    """A fault after which play cannot go on."""


class Campaign:
    """One server and one database, through all the bot's lives. `moments` counts the kills by where they fell."""

    def __init__(self, fake, folder, rng):
        self.fake, self.folder, self.rng = fake, folder, rng
        self.ledger, self.moments, crowd = Ledger(fake), Counter(), fake.members(*NAMES)
        self.parties = [kind(fake, crowd, rng, command, size, **options) for kind, command, size, options in GAMES]
        self._forks = multiprocessing.get_context("forkserver")
        self._forks.set_forkserver_preload([life.__name__])
        self._child = None

    async def kill_once(self):
        """Run one life, and end it at a random moment."""
        rng, roll_call = self.rng, self.moments.total() % ROLL_CALL_EVERY == ROLL_CALL_EVERY - 1
        async with self._life(brief=not roll_call):
            if not roll_call and rng.random() < 0.1:
                await self._calls(rng.randint(1, START_UP_CALLS))
                moment = "in the start-up"
            else:
                async with self._play():
                    if roll_call:
                        await self._roll_call(self.parties)
                    moment = await self._random_moment()
                    self._child.kill()
        self.moments[moment] += 1

    async def finish(self):
        """Have every game in play finished, in a life that is spared."""
        for party in self.parties:
            party.last_orders = True
        async with self._life(brief=False), self._play():
            while playing := [party for party in self.parties if not party.done]:
                await self._roll_call(playing)
            served = None
            while served != (served := self._served()):  # noqa: ASYNC110 - it waits for the bot to fall silent.
                await asyncio.sleep(2)
            self._child.terminate()
            await asyncio.to_thread(self._child.join, STUCK_SECONDS)

    async def _random_moment(self):
        # Lives are measured in calls, so that a slow machine plays as much in one as a fast machine does.
        await self._calls(self.rng.randint(1, MOST_CALLS))
        if self.rng.random() < 0.5:
            kinds, after = self.rng.choice(AMBUSHES), self.rng.random() < 0.7
            held = self.fake.hold(kinds, after=after)
            await self._calls(MOST_CALLS // 2, unless=lambda: held.waiting)
            if held.waiting:
                return f"with a call unanswered: {kinds.replace(' ', ' or ')}"
        await asyncio.sleep(self.rng.uniform(0, 0.02))
        return "at any point of play"

    async def _roll_call(self, parties):
        """Wait for a move or a result in every channel. Otherwise the next restart could hide one that is stuck."""
        before = {party: party.signs_of_life(self.ledger) for party in parties}

        def silent():
            playing = (party for party in parties if not party.done)
            return [
                party for party in playing if any(map(operator.eq, party.signs_of_life(self.ledger), before[party]))
            ]

        if not await self._until(lambda: not silent()):
            shown = [
                (place, board_of(place))
                for party in silent()
                for place in party.places
                if not place.parent or place.boards
            ]
            raise CampaignError(f"stuck: nothing was played for {STUCK_SECONDS} s in {shown}")

    def _served(self):
        self.ledger.enter_calls()
        return self.ledger.calls.total()

    async def _calls(self, count, unless=lambda: False):
        goal = self._served() + count
        if not await self._until(lambda: self.ledger.calls.total() >= goal or unless()):
            raise CampaignError(f"stuck: the bot made fewer than {count} calls in {STUCK_SECONDS} s")

    async def _until(self, condition):
        with suppress(TimeoutError):
            async with asyncio.timeout(STUCK_SECONDS):
                while not condition():
                    if not self._child.is_alive():
                        raise CampaignError(f"the bot exited by itself, with status {self._child.exitcode}")
                    await asyncio.sleep(0.01)
                    self.ledger.enter_calls()
                return True
        return False

    @asynccontextmanager
    async def _life(self, *, brief):
        fake = self.fake
        environment = {
            "DISCORD_TOKEN": fake.token,
            "DISCORD_API_URL": fake.api_url,
            "DISCORD_GATEWAY_URL": fake.gateway_url,
            "JESTER_DATABASE": str(self.folder / "jester.db"),
            "JESTER_BEAT_SECONDS": "0.01",
            # Neither runs out, so every move of a member's comes from a click. The longer pings at every turn.
            "JESTER_TURN_SECONDS": self.rng.choice(["600", "900"]),
        }
        self._child = self._forks.Process(target=life.run, args=(self.folder, environment, brief))
        self._child.start()
        try:
            yield
        finally:
            self._child.kill()
            await asyncio.to_thread(self._child.join)
            fake.heal()
            await fake.until(lambda: not fake.gateway.sessions)
            await asyncio.sleep(0.01)  # The fake still serves what the bot had sent.
            for answer in self.ledger.close_life():
                next(party for party in self.parties if answer.channel in party.places).remember(answer)
        if self._child.exitcode not in (0, -signal.SIGKILL):
            raise CampaignError(f"the bot exited with status {self._child.exitcode}")
        self._child.close()

    @asynccontextmanager
    async def _play(self):
        if not await self._until(lambda: self.fake.gateway.sessions):
            raise CampaignError(f"the bot did not connect in {STUCK_SECONDS} s")
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(party.play()) for party in self.rng.sample(self.parties, len(self.parties))]
            yield
            for task in tasks:
                task.cancel()
