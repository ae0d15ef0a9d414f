"""The real bot and the fake Discord in one process, on a clock that only the test moves."""

import asyncio
import contextlib
import dataclasses
import logging
import random
import time

import discord

from bot.client import Jester
from bot.settings import Settings
from tests.harness.autoplay import take_turn
from tests.harness.faults import RateLimits
from tests.harness.haste import haste, hasty_clock
from tests.harness.server import FakeDiscord

# A Tuesday noon far ahead, so that discord.py, which reads the real clock, never thinks a token expired.
START = 2_209_204_800.0
BOT_TASKS = ("jester", "discord.py: ", "CommandTree-invoker", "discord-ui-")
QUIET_SECONDS = 0.15
MOST_STEPS = 20_000
MOST_IDLE_PRESSES = 12


class ErrorLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


def bot_tasks():
    return [task for task in asyncio.all_tasks() if task.get_name().startswith(BOT_TASKS)]


async def _do_nothing():
    pass


class World(FakeDiscord):
    """A fake Discord with the bot connected; other keywords are the bot's settings.

    `commands` are those that an earlier world's bot registered. A start that would register the same skips that.
    """

    def __init__(self, database, *, shards=1, commands=None, **settings):
        self.time, self.clock_error = START, 0
        super().__init__(now=lambda: self.time, shards=shards)
        self._usual_commands = commands
        if commands:
            self.commands[None] = commands
        self.bot, self._cut_off = None, False
        self.bot_options = {"calls_per_second": 1e9, "guild_ready_timeout": 0.01}
        self._first_settings = {"token": self.token, "database": str(database)} | settings
        self._log, self._errors_expected = ErrorLog(), False
        self.errors = self._log.lines

    async def __aenter__(self):
        async with contextlib.AsyncExitStack() as stack:
            await super().__aenter__()
            stack.push_async_callback(super().__aexit__)
            stack.enter_context(haste())
            logging.getLogger().addHandler(self._log)
            stack.callback(logging.getLogger().removeHandler, self._log)
            stack.push_async_callback(self.kill)
            self.settings = Settings(api_url=self.api_url, gateway_url=self.gateway_url, **self._first_settings)
            await self.start()
            self._cleanup = stack.pop_all()
        return self

    async def __aexit__(self, *_):
        async with self._cleanup:
            self.heal()
            await self.stop()

    def system_clock(self):
        """Tell the time as the bot's machine does, which is wrong by `clock_error`."""
        return self.time + self.clock_error

    def _next_alarm_at(self):
        self.bot.scheduler.now()  # The bot notices a jump of its clock when it reads it.
        when = self.bot.scheduler.next_at
        return None if when is None else when - self.clock_error

    def expect_errors(self):
        """Let the bot log errors without failing the test; they are kept in `errors`."""
        self._errors_expected = True

    def limit_rates(self, calls=5, seconds=5.0, overall=50):
        """Turn rate limits on, with windows that pass as fast as discord.py's shortened waits."""
        self.rate_limits = RateLimits(calls, seconds, overall, hasty_clock)

    def complaints(self):
        return super().complaints() + ([] if self._errors_expected else [f"logged: {line}" for line in self.errors])

    async def wait_for(self, answer):
        await self.settle()

    async def settle(self):
        """Wait until the bot has nothing left to do; while a call is held, until it has gone quiet."""
        deadline = time.monotonic() + self.patience
        while self.bot:
            tasks, calls = bot_tasks(), len(self.calls)
            assert time.monotonic() < deadline, f"the bot does not settle: {tasks}; last calls {self.calls[-5:]}"
            if tasks:
                done, _ = await asyncio.wait(tasks, timeout=QUIET_SECONDS)
                held = any(fault.waiting for fault in self.faults)
                if held and not done and calls == len(self.calls) and self._caught_up():
                    return
            else:
                # A finished task's callbacks may yet start another, so look again after they have run.
                await asyncio.sleep(0)
                if self._caught_up() and not bot_tasks():
                    return

    async def advance(self, seconds):
        """Move the clock, stopping at each alarm to let the bot act on it."""
        end = self.time + seconds
        await self.settle()
        for _ in range(MOST_STEPS):
            if not self.bot or (when := self._next_alarm_at()) is None or when > end:
                self.time = max(self.time, end)
                return
            await self.next_alarm()
        raise AssertionError(f"{MOST_STEPS} alarms rang within {seconds} seconds")

    async def next_alarm(self):
        """Move the clock to the earliest alarm and ring it."""
        assert self.bot.scheduler.next_at is not None, "no alarm is set, so waiting would change nothing"
        self.time = max(self.time, self._next_alarm_at())
        self.bot.scheduler.fire_due()
        await self.settle()

    async def advance_until(self, condition, seconds=3600):
        """Ring alarms until `condition()` is true, and give its value."""
        end = self.time + seconds
        await self.settle()
        for _ in range(MOST_STEPS):
            if value := condition():
                return value
            assert self.time <= end, f"still not so after {seconds} seconds"
            await self.next_alarm()
        raise AssertionError(f"still not so after {MOST_STEPS} alarms")

    async def play_out(self, channel, rng=None, until=None, watch=lambda: None):
        """Make random moves for whoever the board names, up to the finale, or until `until()` is true."""
        rng = rng or random.Random(0)
        await self.settle()
        earlier, idle = channel.finale if channel.board else None, 0
        for _ in range(MOST_STEPS):
            await self.advance(0)
            watch()
            if until and (value := until()):
                return value
            if channel.finale is not earlier and channel.finale:
                assert not until, "the game ended first"
                return channel.finale
            board = channel.board
            edits = board and board.edits
            if idle < MOST_IDLE_PRESSES and await take_turn(board, rng):
                idle = idle + 1 if channel.board is board and board.edits == edits else 0
            else:
                assert self.bot.scheduler.next_at is not None, f"the game is stuck at {board or channel.messages[-1:]}"
                await self.next_alarm()
                idle = 0
        raise AssertionError(f"the game did not end in {MOST_STEPS} steps: {channel.board!r}")

    @contextlib.asynccontextmanager
    async def gateway_down(self):
        """Cut the bot off from the gateway for the length of the block; its REST calls still work."""
        async with self.gateway.outage():
            self._cut_off = True
            await self.settle()
            yield
            ready = asyncio.ensure_future(self.bot.wait_for("shard_ready", timeout=self.patience))
        await ready
        self._cut_off = False
        await self.settle()

    async def restart(self, downtime=0, **settings):
        await self.stop()
        self.time += downtime
        await self.start(**settings)

    async def crash(self, downtime=0, **settings):
        await self.kill()
        self.time += downtime
        await self.start(**settings)

    async def start(self, **settings):
        """Start a new bot on the same database, with any settings changed."""
        assert self.bot is None, "the bot is running already"
        self.settings = dataclasses.replace(self.settings, **settings)
        self.bot = Jester(self.settings, now=self.system_clock, monotonic=self.now, **self.bot_options)
        if self._has_its_commands():
            self.bot._registration.register = _do_nothing
        self._running = asyncio.create_task(self.bot.start(self.settings.token))
        await self.until(lambda: self.bot.is_ready() or self._running.done())
        if self._running.done():
            self._running.result()
        await self.settle()

    def _has_its_commands(self):
        unusual = self.faults or self.settings.guild_id or "plugins" in self.bot_options
        return not unusual and self._usual_commands and self.commands[None] is self._usual_commands

    async def stop(self):
        """Shut the bot down cleanly."""
        if self.bot:
            await self.settle()
            async with asyncio.timeout(self.patience):
                await self.bot.close()
                await self._running
            left = [task.get_name() for task in bot_tasks()]
            await self._cancel_tasks()
            self.mistakes += [f"task {name!r} outlived close()" for name in left if name.startswith("jester")]
            await self._forget_bot()

    async def kill(self):
        """Drop the bot in the middle of whatever it is doing."""
        if self.bot:
            # Deaf first, so that no event starts new work while the old is being cancelled.
            self.bot._connection.parsers.clear()
            self._running.cancel()
            await self._cancel_tasks()
            await asyncio.gather(self._running, return_exceptions=True)
            await discord.AutoShardedClient.close(self.bot)
            await self._cancel_tasks()
            if database := getattr(self.bot, "database", None):
                await database.close()
            self.awaited.clear()
            await self._forget_bot()

    async def _cancel_tasks(self):
        async with asyncio.timeout(self.patience):
            while tasks := bot_tasks():
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks, timeout=QUIET_SECONDS)

    async def _forget_bot(self):
        self.bot = None
        await self.until(lambda: not self.gateway.sessions)

    def _caught_up(self):
        sockets = {shard_id: shard._parent.ws for shard_id, shard in self.bot.shards.items()}
        sequences = {session.shard_id: session.sequence for session in self.gateway.sessions}
        deaf = self._cut_off or self.bot.is_closed()
        return deaf or sequences == {shard_id: ws.sequence for shard_id, ws in sockets.items()}
