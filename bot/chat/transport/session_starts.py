"""Keeps a crashing bot within Discord's daily allowance of connections, past which Discord resets the token."""

import asyncio
import logging

import discord

RESERVE = 0.05
"""The share of the allowance that is left for shards that must connect anew while the bot runs."""
log = logging.getLogger(__name__)


def delay(shards: int, total: int, remaining: int, resets_in: float) -> float:
    """Return the seconds to wait. Once half the allowance is spent, the rest is spread until it resets."""
    if remaining - shards >= total / 2:
        return 0
    starts_left = (remaining - total * RESERVE) // shards
    return resets_in / max(starts_left + 1, 1)


async def wait_for_allowance(client: discord.AutoShardedClient) -> None:
    limit = (await client.http.get_bot_gateway())[2]
    shards = len(client.shard_ids or range(client.shard_count or 1))
    if seconds := delay(shards, limit["total"], limit["remaining"], limit["reset_after"] / 1000):
        log.warning(
            "Discord allows only %d more connections today, so this start waits %.0f seconds. Is the bot crashing?",
            limit["remaining"],
            seconds,
        )
        await asyncio.sleep(seconds)
