"""Every use of a private name of discord.py, each with its reason. tests/chat/test_patches.py fails if one goes."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord.webhook.async_ import async_context

from bot.chat.transport.payloads import Json

SWEEP_SECONDS = 30


def install(client: discord.Client) -> None:
    _skip_building_messages(client)
    _announce_ready_servers(client)
    _sweep_buckets_on_a_timer(client.http)


def webhook_requester(interaction: discord.Interaction) -> Callable[..., Awaitable[Any]]:
    """Give a function that sends plain JSON on an interaction's routes.

    The public responses take only Embeds and Views. Building them for a board costs 0.09 ms a click.
    """
    return partial(async_context.get().request, session=interaction._session)


def _skip_building_messages(client: discord.Client) -> None:
    """Dispatch `on_raw_message` with the bare event, and ignore edits.

    Every board's edit comes back as an event, and building a Message that nobody reads costs 0.05 ms each time.
    """
    parsers = client._connection.parsers
    parsers["MESSAGE_CREATE"], parsers["MESSAGE_UPDATE"] = partial(client.dispatch, "raw_message"), lambda _: None


def _announce_ready_servers(client: discord.Client) -> None:
    """Dispatch `on_raw_ready`, which lists a shard's servers. The cache keeps those left during a disconnection."""
    parsers = client._connection.parsers
    parse = parsers["READY"]

    def ready(event: Json) -> None:
        parse(event)
        client.dispatch("raw_ready", event)

    parsers["READY"] = ready


def _sweep_buckets_on_a_timer(http: discord.http.HTTPClient) -> None:
    """Replace the sweep of rate-limit buckets, which runs for each new one and takes 3.3 ms among 10,000."""
    swept_at = 0.0

    def sweep() -> None:
        nonlocal swept_at
        if (now := asyncio.get_running_loop().time()) - swept_at > SWEEP_SECONDS:
            swept_at = now
            for key, bucket in [*http._buckets.items()]:
                spent = max(bucket._last_request, bucket.expires or 0) + SWEEP_SECONDS < now
                if spent and not (bucket.outgoing or bucket._pending_requests):
                    del http._buckets[key]

    http._try_clear_expired_ratelimits = sweep  # type: ignore[method-assign]
