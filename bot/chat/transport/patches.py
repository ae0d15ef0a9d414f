"""Every use of a private name of discord.py, each with its reason. tests/chat/test_patches.py fails if one goes."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from types import SimpleNamespace
from typing import Any, cast

import aiohttp
import discord
import msgspec
from discord.gateway import DiscordWebSocket
from discord.webhook.async_ import async_context

from bot.chat.transport.payloads import Json

OnResponse = Callable[[aiohttp.ClientResponse], None]
SWEEP_SECONDS = 30
_CLICKS = discord.InteractionType.component.value, discord.InteractionType.modal_submit.value
log = logging.getLogger(__name__)


def install(client: discord.Client, too_late: Callable[[Json], bool], on_click: Callable[[Json], None]) -> None:
    _use_msgspec_for_json()
    _skip_building_messages(client)
    _announce_ready_servers(client)
    _take_interactions(client, too_late, on_click)
    _drop_unreadable_events(client)
    _sweep_buckets_on_a_timer(client.http)


class _WebhookSession:
    """The session of one call, which shows rate-limit headers to `on_response` and hides them from the library.

    The library would sleep through any wait while it holds the token's lock, even after a call that succeeded.
    """

    def __init__(self, session: aiohttp.ClientSession, on_response: OnResponse, *, once: bool) -> None:
        self._session = session
        self._on_response = on_response
        self._once = once
        self._tried = False

    @asynccontextmanager
    async def request(self, method: str, url: str, **options: Any) -> AsyncIterator[object]:
        if self._once and self._tried:  # On macOS and Windows, the library also tries again after a reset.
            raise ConnectionResetError
        self._tried = True
        async with self._session.request(method, url, **options) as response:
            self._on_response(response)
            if response.status == 429 or (self._once and response.status >= 500):
                raise discord.HTTPException(response, None)
            headers = {"content-type": response.content_type}
            yield SimpleNamespace(status=response.status, reason=response.reason, text=response.text, headers=headers)


class WebhookRequester:
    """Sends plain JSON on an interaction's routes.

    The public responses take only Embeds and Views. Building them for a board costs 0.09 ms a click.
    The caller sets the deadline, so that it covers the library's retries too.
    """

    __slots__ = ("_adapter", "_session")

    def __init__(self, client: discord.Client) -> None:
        self._adapter, self._session = async_context.get(), client.http._HTTPClient__session  # type: ignore[attr-defined]

    def send(self, route: discord.http.Route, on_response: OnResponse, *, once: bool, **options: Any) -> Awaitable[Any]:
        session: Any = _WebhookSession(self._session, on_response, once=once)
        return self._adapter.request(route, session, **options)


def member_of(client: discord.Client, guild_id: int, data: Json) -> discord.Member | None:
    """Build an interaction's member, if their server is in the cache."""
    guild = client.get_guild(guild_id)
    return discord.Member(data=cast("Any", data), guild=guild, state=client._connection) if guild else None


def socket_of(client: discord.Client, shard_id: int) -> DiscordWebSocket | None:
    shard = client.get_shard(shard_id) if isinstance(client, discord.AutoShardedClient) else None
    socket = shard._parent.ws if shard else None
    return socket if isinstance(socket, DiscordWebSocket) else None


async def answers_heartbeat(socket: DiscordWebSocket, seconds: float) -> bool:
    """Send a heartbeat out of turn, and say whether anything then arrives in time. The library waits a minute."""
    if (keep_alive := socket._keep_alive) is None:
        return False
    asked_at, pause = time.perf_counter(), 0.001
    with suppress(OSError, discord.ConnectionClosed):
        await socket.send_heartbeat(keep_alive.beat())
    while keep_alive._last_recv < asked_at and seconds > 0:  # An answer raises no event, so it must be looked for.
        await asyncio.sleep(pause)
        seconds, pause = seconds - pause, min(2 * pause, 0.1)
    return keep_alive._last_recv >= asked_at


def _use_msgspec_for_json() -> None:
    """Read events and write requests with msgspec, which is several times as fast as the library's `json`.

    It refuses half of a surrogate pair, which Discord can send in a name, so such a text still goes through `json`.
    """

    def read(text: str) -> Any:
        try:
            return msgspec.json.decode(text)
        except (msgspec.DecodeError, UnicodeError):
            return json.loads(text)

    def write(obj: Any) -> str:
        try:
            return msgspec.json.encode(obj).decode()
        except UnicodeError:
            return json.dumps(obj)

    discord.utils._from_json, discord.utils._to_json = read, write


def _skip_building_messages(client: discord.Client) -> None:
    """Dispatch `on_raw_message` with the bare event, and ignore edits.

    Every board's edit comes back as an event, and building a Message that nobody reads costs 0.05 ms each time.
    """
    parsers = client._connection.parsers
    parsers["MESSAGE_CREATE"], parsers["MESSAGE_UPDATE"] = partial(client.dispatch, "raw_message"), lambda _: None


def _announce_ready_servers(client: discord.Client) -> None:
    """Dispatch `on_raw_ready`, which lists a shard's servers.

    The cache would keep the servers that removed the bot during a disconnection, so their removal is played first.
    """
    parsers = client._connection.parsers
    parse = parsers["READY"]

    def ready(event: Json) -> None:
        listed = {int(guild["id"]) for guild in event["guilds"]}
        for guild in [one for one in client.guilds if one.shard_id == event["shard"][0] and one.id not in listed]:
            parsers["GUILD_DELETE"]({"id": guild.id})
        parse(event)
        client.dispatch("raw_ready", event)

    parsers["READY"] = ready


def _take_interactions(
    client: discord.Client, too_late: Callable[[Json], bool], on_click: Callable[[Json], None]
) -> None:
    """Drop a late interaction, give a click or a form to `on_click`, and a command to the tree, its event in `extras`.

    A click needs none of the objects that the library would build for it, nor its views and listeners.
    Each is also dispatched as `on_raw_interaction`.
    """
    state: Any = client._connection

    def interaction(event: Json) -> None:
        if too_late(event):
            log.info(
                "guild %s channel %s: an interaction came too late", event.get("guild_id"), event.get("channel_id")
            )
            return
        client.dispatch("raw_interaction", event)
        if event["type"] in _CLICKS:
            on_click(event)
        else:
            command = discord.Interaction(data=cast("Any", event), state=state)
            command.extras["event"] = event
            state._command_tree._from_interaction(command)

    state.parsers["INTERACTION_CREATE"] = interaction


def _drop_unreadable_events(client: discord.Client) -> None:
    """Log an event that a parser fails on, where the library would close every shard.

    READY is left to do that: a shard cannot work without it, and a restart may bring a better one.
    """

    def guarded(name: str, parse: Callable[[Any], None], event: Json) -> None:
        try:
            parse(event)
        except Exception:
            log.exception("A %s event could not be read, and is dropped", name)

    parsers = client._connection.parsers
    parsers.update({name: partial(guarded, name, parse) for name, parse in parsers.items() if name != "READY"})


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
