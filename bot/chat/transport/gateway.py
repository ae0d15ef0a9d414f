"""The state of the gateway connection, server by server."""

import asyncio
import logging
import math

import discord

from bot.chat.transport import patches
from bot.store.engines.shards import shard_of
from bot.timing.scheduler import Scheduler

ANSWER_SECONDS = 3
"""How long Discord waits for the first response to an interaction."""
DRIFT = 0.001
"""The most by which this machine's clock may gain on Discord's, in seconds a second."""
PROOF_SECONDS = 2
"""How long one heartbeat's answer is trusted. Discord takes 120 frames a minute from a shard."""
SILENCE_SECONDS = 5.0
log = logging.getLogger(__name__)


class Gateway:
    """Knows which shards are connected, and so which servers' clicks can arrive."""

    def __init__(self, client: discord.Client, scheduler: Scheduler) -> None:
        self._client, self._scheduler = client, scheduler
        self.connected: set[int] = set()
        self._probes: dict[int, tuple[float, asyncio.Task[bool]]] = {}
        self._least_lag, self._lag_at = math.inf, 0.0

    def shard_connected(self, shard_id: int) -> None:
        self.connected.add(shard_id)
        self._probes.pop(shard_id, None)

    def shard_disconnected(self, shard_id: int) -> None:
        self.connected.discard(shard_id)

    def shard_of(self, guild_id: int) -> int:
        return shard_of(guild_id, self._client.shard_count or 1)

    def reachable(self, guild_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        return self.shard_of(guild_id) in self.connected and not (guild and guild.unavailable)

    async def proves_alive(self, guild_id: int) -> bool:
        """Find out whether a server's shard still hears Discord. Those who ask at about one time share a heartbeat."""
        shard_id, now = self.shard_of(guild_id), self._scheduler.steady()
        asked_at, probe = self._probes.get(shard_id, (0.0, None))
        if probe is None or (probe.done() and now - asked_at > PROOF_SECONDS):
            probe = asyncio.create_task(self._probe(shard_id), name="jester heartbeat")
            self._probes[shard_id] = now, probe
        return await probe

    async def _probe(self, shard_id: int) -> bool:
        if (socket := patches.socket_of(self._client, shard_id)) is None:  # The demo's server needs no socket.
            return True
        if await patches.answers_heartbeat(socket, SILENCE_SECONDS):
            return True
        if socket.open:
            log.warning("Shard %d has gone silent, so its clocks are held while it reconnects", shard_id)
            self._client.dispatch("shard_disconnect", shard_id)
            self._scheduler.spawn(socket.close(code=4000))  # With this code, the session can be resumed.
        return False

    def too_late(self, interaction: discord.Interaction) -> bool:
        """Return whether Discord has already told the member that an interaction failed, as when it replays one.

        Its id says when it was made. The system clock may be wrong, so one that looks old is compared with the
        promptest before it. With none to compare, only one that comes before its shard has resumed is late.
        """
        made_at = interaction.created_at.timestamp()
        now = self._scheduler.steady()
        lag, least = now - made_at, self._least_lag + (now - self._lag_at) * DRIFT
        self._least_lag, self._lag_at = min(lag, least), now
        if least == math.inf:
            suspect = self.shard_of(interaction.guild_id or 0) not in self.connected
        else:
            suspect = lag - least > ANSWER_SECONDS
        if late := suspect and abs(self._scheduler.now() - made_at) > ANSWER_SECONDS:
            log.info("guild %s channel %s: an interaction came too late", interaction.guild_id, interaction.channel_id)
        return late

    def has_left(self, guild_id: int) -> bool:
        """Return whether the bot is known not to be in a server."""
        return self._client.is_ready() and self._client.get_guild(guild_id) is None
