"""Ways round the parts of discord.py that profiles show to be costly. They rest on its private names."""

import time

import discord

from bot.chat.commands import Tree
from bot.chat.house import House
from bot.chat.reply import Reply
from bot.chat.wire import Json

COMMAND, CLICKS = 2, (3, 5)
SWEEP_SECONDS = 30


def install(client: discord.Client, tree: Tree, house: House) -> None:
    _route_raw_clicks(client, tree, house)
    _sweep_seldom(client.http)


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


def _sweep_seldom(http: discord.http.HTTPClient) -> None:
    """Stop discord.py looking through every rate-limit bucket each time that it meets a new channel."""
    sweep, swept_at = http._try_clear_expired_ratelimits, 0.0

    def seldom() -> None:
        nonlocal swept_at
        if time.monotonic() - swept_at > SWEEP_SECONDS:
            swept_at = time.monotonic()
            sweep()

    http._try_clear_expired_ratelimits = seldom  # type: ignore[method-assign]
