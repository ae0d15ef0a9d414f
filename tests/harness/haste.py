"""Shortens discord.py's own waits, between retries and between shards, inside this process."""

import asyncio
import contextlib
import time
from unittest import mock

import discord.client
import discord.http
import discord.shard
import discord.webhook.async_

SPEED = 200


class _HastyAsyncio:
    def __getattr__(self, name):
        return getattr(asyncio, name)

    async def sleep(self, seconds):
        await asyncio.sleep(seconds / SPEED)


def hasty_clock():
    """Tell the time as the shortened waits experience it."""
    return time.monotonic() * SPEED


@contextlib.contextmanager
def haste():
    with contextlib.ExitStack() as stack:
        for module in (discord.client, discord.http, discord.shard, discord.webhook.async_):
            stack.enter_context(mock.patch.object(module, "asyncio", _HastyAsyncio()))
        # The bot points these at the fake; patching them with themselves puts them back afterwards.
        for owner, name in ((discord.http.Route, "BASE"), (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY")):
            stack.enter_context(mock.patch.object(owner, name, getattr(owner, name)))
        yield
