"""How long a call to Discord may take."""

import asyncio
from collections.abc import Sequence
from functools import partial

import aiohttp
from discord.http import HTTPClient

from bot.render.cards import File

CALL_SECONDS = 10.0
DOWNLOAD_SECONDS = 30.0
SLOWEST_UPLINK = 32 * 1024
"""In bytes a second."""
LONGEST_RATE_LIMIT_SECONDS = 30.0
"""A longer wait fails the call instead. discord.py allows no lower setting."""


def seconds_for(files: Sequence[File]) -> float:
    return CALL_SECONDS + sum(len(one.data) for one in files) / SLOWEST_UPLINK


def install(http: HTTPClient) -> None:
    """Set a deadline on every call on the bot's own routes, the library's included, and on every download.

    It is aiohttp's, on each request. One around the whole call could cancel a wait for the global rate limit,
    after which discord.py never makes another call.
    """
    download = http.get_from_cdn

    async def get_from_cdn(url: str) -> bytes:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await download(url)

    http.request = partial(http.request, timeout=aiohttp.ClientTimeout(CALL_SECONDS))  # type: ignore[method-assign]
    http.get_from_cdn = get_from_cdn  # type: ignore[method-assign]
