"""Every game at once, under a seeded mix of clicks, clocks, failed calls and restarts.

CHAOS_SEEDS=30 runs that many seeds in place of the usual few.
"""

import json
import os
import random
import re
import signal
from types import SimpleNamespace

import pytest

from bot.content.records import open_record
from bot.games.record import replay
from bot.sessions.notes import NOTES
from tests.faults.chapters import chapters_in, chapters_of
from tests.harness import limits
from tests.harness.autoplay import moves, random_move, take_turn
from tests.harness.routes import WRITES
from tests.sampling import sample

STARTS = [
    ("munchkin start", {}),
    ("munchkin start", {"rules": "backstab"}),
    ("duel start", {"turns": "manual"}),
    ("duel challenge", {}),
    ("battle start", {}),
    ("battle start", {"rules": "gauntlet"}),
    ("tournament start", {}),
]
SEEDS = range(int(os.environ.get("CHAOS_SEEDS") or sample(1, 3)))
STEPS = 120
CALLS = ["callback", "send", "edit", "delete", "history", "followup", "edit_reply delete_reply", WRITES, "*"]
FATAL_CALLS = ["send followup", "send followup", "delete delete_reply", "callback edit edit_reply", "*"]


class Spot:
    """One game's channel and members, and all that they have seen there."""

    def __init__(self, world, command, options):
        self.world, self.command, self.options = world, command, options
        self.channel = world.channel(command.split()[0])
        self.members = world.members("Ada", "Bo", "Cy")
        self.seen, self.told = [], []
        world.watchers.append(self._watch)

    @property
    def board(self):
        """The newest board; while calls are failing, an older one may linger."""
        return max(self.channel.boards, key=lambda message: message.id, default=None)

    @property
    def session(self):
        """The session as committed, if the bot has it in memory."""
        tables = self.world.bot.house.tables.by_id.values() if self.world.bot else ()
        here = [one.session for one in tables if one.channel_id == self.channel.id and not one.lock.locked()]
        return next((session for session in here if session and session.game), None)

    def _watch(self, message):
        if message.channel is self.channel and message.author.bot:
            if message in self.channel.boards:
                self.seen.append(message.snapshot())
            if session := self.session:
                self.told.append((list(session.moves), list(session.log)))

    async def gather(self):
        """Take the next step towards a started game, and say whether there was one to take."""
        host, guest, _ = self.members
        if self.told or self.channel.finale:
            return False
        if not self.board:
            answer = await host.slash(self.channel, self.command, **self.options)
            if "already has a game" in answer.private:  # A lobby that vanished unseen has no move to bring it back.
                await host.slash(self.channel, "game show")
        elif "Join" in self.board.labels:
            await guest.press(self.board, "Join")
            for member in (host, guest):
                if self.board and "Start" in self.board.labels:
                    await member.press(self.board, "Start")
        return True


class Chaos:
    """The things that can happen next, each at one spot."""

    def __init__(self, world, rng):
        self.world, self.rng = world, rng

    async def step(self, spot):
        weights = {
            self.move: 30, self.any_click: 10, self.stale_click: 6, self.double_click: 6, self.wait: 12,
            self.chatter: 5, self.delete_board: 4, self.fail: 14, self.heal: 4, self.restart: 2, self.crash: 2,
            self.crash_in_a_call: 4,
        }  # fmt: skip
        (deed,) = self.rng.choices(list(weights), list(weights.values()))
        await deed(spot)
        await self.world.settle()

    async def move(self, spot):
        if not await spot.gather() and not await take_turn(spot.board, self.rng):
            await self.world.advance(3)

    async def any_click(self, spot):
        if spot.board:
            await self._click(self.rng.choice(spot.members), spot.board)

    async def stale_click(self, spot):
        if spot.seen:
            await self._click(self.rng.choice(spot.members), self.rng.choice(spot.seen[-8:]))

    async def double_click(self, spot):
        board, session = spot.board, spot.session
        if not (session and board and board.mentions and moves(board)):
            return
        member, seed = board.mentions[0], self.rng.random()
        number, revision = session.number, session.revision
        await self.world.together(*(random_move(member, board, random.Random(seed)) for _ in range(2)))
        # One click may pass several prompts, but in one commit; a free move, such as equipping, passes none.
        assert session.number == number or session.revision == revision + 1, "a double click counted twice"

    async def wait(self, _):
        await self.world.advance(self.rng.choice([1, 3, 3, 8, 22, 22, 61]))

    async def chatter(self, spot):
        for _ in range(self.rng.randint(1, 7)):
            self.rng.choice(spot.members).say(spot.channel)

    async def delete_board(self, spot):
        if spot.board:
            spot.board.delete()

    async def fail(self, spot):
        kinds, status = self.rng.choice(CALLS), self.rng.choice([None, None, 500, 502, 503, 429, 403])
        options = {"channel": spot.channel, "times": self.rng.choice([1, 1, 2, 6])}
        if status is None:
            self.world.reset(kinds, after=self.rng.random() < 0.5, **options)
        elif status >= 500:
            self.world.fail(kinds, status, after=self.rng.random() < 0.5, **options)
        else:
            self.world.fail(kinds, status, code=50013 if status == 403 else 0, **options)
        await self.move(spot)

    async def heal(self, _):
        self.world.heal()

    async def restart(self, _):
        await self.world.restart(self._downtime())

    async def crash(self, _):
        await self._kill()
        await self._start()

    async def crash_in_a_call(self, spot):
        kinds = self.rng.choice(FATAL_CALLS)
        held = self.world.hold(kinds, after=self.rng.random() < 0.5)
        for _ in range(6):
            if not held.hits:
                await self.move(spot)
        await self._kill()
        held.release()
        await self.world.until(lambda: not held.waiting)
        await self._start()

    async def _kill(self):
        scheduler = self.world.bot.scheduler
        await self.world.kill()
        # The dead bot's timers are still on our event loop, where a real kill would have taken them too.
        scheduler.spawn = lambda work: work.close()

    async def _start(self):
        self.world.time += self._downtime()
        await self.world.start()

    def _downtime(self):
        return self.rng.choice([0, 0, 5, 600, 4 * 3600])

    def _click(self, member, message):
        control = self.rng.choice([one for one in message.controls if one["type"] == limits.BUTTON or "options" in one])
        values = [self.rng.choice(control["options"])["value"]] if "options" in control else None
        return member.click(message, control["custom_id"], values)


async def check(spot):
    channel = spot.channel
    session = await spot.world.bot.house.tables.last_played(channel.id)
    assert session.status in ("finished", "abandoned")

    (file,) = (await spot.members[0].slash(channel, "game export")).files
    game, _, recorded = open_record(json.loads(file.text))
    stored, replayed = [one for one in session.log if not isinstance(one, tuple(NOTES))], list(replay(game, recorded))
    # A replay runs on through the steps that an abandoned game never took.
    assert stored == (replayed if session.status == "finished" else replayed[: len(stored)])

    assert spot.told
    for made, log in spot.told:
        assert (made, log) == (session.moves[: len(made)], session.log[: len(log)]), "a shown move was lost"

    own = [message for message in channel.messages if message.author.bot]
    assert [message for message in own if message.controls] == [channel.finale], "a stale board has controls"
    # A stray click can move a lobby to a thread, to play by post. Its announcement and its signpost stay.
    plain = [message for message in own if not message.embeds and "opened a table in" not in message.text]
    assert plain == [], "a ping was left behind"
    told = [one for one in chapters_in(channel) if not re.search("Open another with|table has moved to", one[1])]
    assert told == chapters_of(session)


@pytest.mark.sampling
@pytest.mark.parametrize("seed", SEEDS)
async def test_every_game_ends_whole_whatever_happens_on_the_way(world, monkeypatch, seed):
    dice, rng = random.Random(f"dice {seed}"), random.Random(seed)
    source = SimpleNamespace(randbits=dice.getrandbits, token_hex=lambda size: dice.randbytes(size).hex())
    monkeypatch.setattr("bot.sessions.opening.secrets", source)
    spots, chaos = [Spot(world, *start) for start in STARTS], Chaos(world, rng)
    for _ in range(STEPS):
        await chaos.step(rng.choice([spot for spot in spots if not spot.channel.finale] or spots))

    world.heal()
    for _ in range(3000):
        if not (playing := [spot for spot in spots if not spot.channel.finale]):
            break
        for spot in playing:
            await chaos.move(spot)
    assert [spot.board or spot.channel for spot in playing] == [], "a game never ended"
    await world.advance(3600)
    for spot in spots:
        await check(spot)
    # Whoever never hears that a response arrived must try again, so Discord's "already acknowledged" is no mistake.
    unheard = {f"callback {call.path}: 40060" for call in world.calls_to("callback") if (call.status or 500) >= 500}
    world.mistakes[:] = [line for line in world.mistakes if not line.startswith(tuple(unheard))]


async def test_a_killed_process_comes_back_with_the_move_that_it_was_showing(fake, process):
    hall, (ada, bo) = fake.channel(), fake.members("Ada", "Bo")
    await process.start(JESTER_BEAT_SECONDS=0)
    await ada.slash(hall, "munchkin start", deck=("deck.txt", "Treasure\n" * 5))
    await bo.press(await fake.until(lambda: hall.board), "Join")
    await ada.press(hall.board, "Start")
    (first,) = await fake.until(lambda: hall.board and hall.board.mentions)
    second, before = (bo if first is ada else ada), hall.board.snapshot()

    held = fake.hold(f"callback {WRITES}", text="finds Treasure", after=True)
    first.press(before, "Draw")
    await held.reached()
    await process.kill()
    assert process.child.returncode == -signal.SIGKILL
    fake.heal()
    await process.start()

    assert "Too late" in (await first.press(before, "Draw")).private
    await fake.until(lambda: hall.board and hall.board.mentions == [second])
    await second.press(hall.board, "Draw")
    await fake.until(lambda: hall.board and hall.board.mentions == [first])
    assert hall.text.count("finds Treasure") == 2
    assert await process.terminate() == 0
    assert "Traceback" not in process.log
