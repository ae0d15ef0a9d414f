"""The state of the gateway connection, server by server."""

import discord

from bot.store.shards import shard_of


class Gateway:
    """Knows which shards are connected, and so which servers' clicks can arrive."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.connected: set[int] = set()

    def shard_connected(self, shard_id: int) -> None:
        self.connected.add(shard_id)

    def shard_disconnected(self, shard_id: int) -> None:
        self.connected.discard(shard_id)

    def shard_of(self, guild_id: int) -> int:
        return shard_of(guild_id, self._client.shard_count or 1)

    def reachable(self, guild_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        return self.shard_of(guild_id) in self.connected and not (guild and guild.unavailable)

    def has_left(self, guild_id: int) -> bool:
        """Say whether the bot is known not to be in a server."""
        return self._client.is_ready() and self._client.get_guild(guild_id) is None
