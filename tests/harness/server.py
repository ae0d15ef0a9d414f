"""The fake Discord: its state, and the controls that a test or a benchmark has over it."""

import asyncio
import time
from urllib.parse import quote

from aiohttp import web

from bot.render.art.catalogue import catalogue
from tests.harness import rest
from tests.harness.faults import Fault
from tests.harness.gateway import Gateway
from tests.harness.members import Member
from tests.harness.messages import DISCORD_EPOCH_MS, File
from tests.harness.places import Guild
from tests.harness.routes import ROUTES

CALL_KINDS = {"*", "download"} | {handler.__name__ for _, _, handler in ROUTES}
FIRST_GUILD_MS = 240_000_000_000


class FakeDiscord:
    """Discord on a loopback port, for use with `async with`; long runs save memory with `keep_bodies=False`."""

    def __init__(self, *, now=time.time, shards=1, rate_limits=None, keep_bodies=True):
        self.now, self.shards, self.rate_limits, self.keep_bodies = now, shards, rate_limits, keep_bodies
        self.token = "not-a-real-token"
        self.patience = 15.0
        self.guilds, self.channels, self.users, self.files = [], {}, {}, {}
        self.commands, self.command_puts = {}, 0
        # As after a first run, so that boards have their art and no test waits for it to be drawn.
        self.emojis = {card.name: str(10**18 + nth) for nth, card in enumerate(catalogue())}
        self.answers, self.awaited = {}, {}
        self.calls, self.mistakes, self.faults, self.watchers = [], [], [], []
        self.unconfirmed = set()
        self.unknown_emoji = set()
        self._last_id = 0
        self.gateway = Gateway(self)
        self.bot_user = Member(self, "Jester", bot=True)
        self.home = self.guild("Home")

    async def __aenter__(self):
        self._runner = web.AppRunner(rest.application(self), access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self.gateway_url = f"http://{self.host}{rest.PREFIX}", f"ws://{self.host}/gateway"
        return self

    async def __aexit__(self, *_):
        self.heal()
        await self.gateway.disconnect(1001)
        await self._runner.cleanup()

    def snowflake(self):
        self._last_id = max(self._last_id + 1, (int(self.now() * 1000) - DISCORD_EPOCH_MS) << 22)
        return self._last_id

    def guild(self, name="Elsewhere"):
        """Add a server; the nth one made, from 0, falls on shard n modulo the shard count."""
        self.guilds.append(Guild(self, (FIRST_GUILD_MS + len(self.guilds)) << 22, name))
        return self.guilds[-1]

    def channel(self, name="hall"):
        return self.home.channel(name)

    def member(self, name, *, moderator=False, bot=False):
        return Member(self, name, moderator=moderator, bot=bot)

    def members(self, *names):
        return [self.member(name) for name in names]

    def moderator(self, name="Mod"):
        return self.member(name, moderator=True)

    def file(self, name, data, *, served=True):
        file_id = self.snowflake()
        url = f"http://{self.host}/attachments/{self.home.id}/{file_id}/{quote(name, safe='')}"
        file = File(file_id, name, data if served else b"", len(data), url)
        if served:
            self.files[file_id] = file
        return file

    def fail(self, kinds, status, **options):
        """Answer the next matching call with this status; `Fault` lists the options."""
        return self._add(Fault(kinds, status, **options))

    def reset(self, kinds, **options):
        return self._add(Fault(kinds, reset=True, **options))

    def hold(self, kinds, **options):
        return self._add(Fault(kinds, **options))

    def heal(self):
        """End every fault."""
        for fault in self.faults:
            fault.release()
        self.faults.clear()

    def expire_tokens(self):
        for answer in self.answers.values():
            answer.expire()

    def calls_to(self, kinds="*", channel=None):
        wanted = set(kinds.split())
        assert wanted <= CALL_KINDS, f"the kinds of call are {sorted(CALL_KINDS)}"
        calls = [call for call in self.calls if call.kind in wanted or "*" in wanted]
        return [call for call in calls if channel is None or call.channel_id == channel.id]

    async def until(self, condition, seconds=None):
        """Wait in real time for `condition()` to be true, and give its value."""
        deadline = time.monotonic() + (seconds or self.patience)
        while not (value := condition()):
            assert time.monotonic() < deadline, f"gave up waiting; the last calls were {self.calls[-5:]}"
            await asyncio.sleep(0.003)
        return value

    async def wait_for(self, answer):
        await answer.acknowledged()
        await self.until(lambda: answer.complete)

    async def together(self, *answers):
        """Wait for actions that were all sent before the bot could handle any."""
        return [await answer for answer in answers]

    def complaints(self):
        """List what Discord refused as the bot's mistake, and the interactions that were left waiting."""
        return [*self.mistakes, *(f"unanswered: {answer!r}" for answer in self.awaited.values())]

    def _add(self, fault):
        assert set(fault.kinds) <= CALL_KINDS, f"the kinds of call are {sorted(CALL_KINDS)}"
        self.faults.append(fault)
        return fault
