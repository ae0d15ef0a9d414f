"""Ways round the parts of discord.py that profiles show to be costly. They rest on its private names."""

import asyncio

import discord

from bot.chat.commands import Tree
from bot.chat.house import House
from bot.chat.transport.payloads import Json
from bot.chat.transport.reply import Reply

COMMAND, CLICKS = 2, (3, 5)
SWEEP_SECONDS = 30


def install(client: discord.Client, tree: Tree, house: House) -> None:
    _route_raw_clicks(client, tree, house)
    _sweep_buckets_on_a_timer(client.http)


def _route_raw_clicks(client: discord.Client, tree: Tree, house: House) -> None:
    """Build no Interaction for a click: most of that work is a Message of the board, which nobody reads."""
    parsers = client._connection.parsers
    parse, tree.arrived = parsers["INTERACTION_CREATE"], {}

    def reply_to(event: Json) -> Reply:
        return Reply(event, client.http._HTTPClient__session, house.scheduler)  # type: ignore[attr-defined]

    def arrived(event: Json) -> None:
        if event["type"] in CLICKS:
            house.scheduler.spawn(house.route(reply_to(event), event["data"]))
            return
        if event["type"] == COMMAND:
            tree.arrived[int(event["id"])] = reply_to(event)
        parse(event)

    parsers["INTERACTION_CREATE"] = arrived


def _sweep_buckets_on_a_timer(http: discord.http.HTTPClient) -> None:
    """Replace discord.py's sweep of its rate-limit buckets, which looks at them all for each new one."""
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
