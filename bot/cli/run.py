"""`jester run`."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

import click

from bot.errors import InputError, UnreachableError
from bot.settings import Settings, load_settings

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop  # It takes about a tenth off the CPU of a click.

if TYPE_CHECKING:
    from bot.client import Jester

NO_TOKEN = "DISCORD_TOKEN is not set. Copy .env.example to .env and put your bot's token there."
CLOSE_ADVICE = {
    4004: "Check DISCORD_TOKEN.",
    4010: "The shard settings are wrong. Check JESTER_SHARD_COUNT and JESTER_SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise JESTER_SHARD_COUNT, or unset it and start again.",
}


@click.command()
@click.option("--or-demo", is_flag=True, hidden=True, help="With no token, start the demo instead.")
@click.pass_context
def run(context: click.Context, *, or_demo: bool) -> None:
    """Connect to Discord and host games."""
    settings = load_settings()
    if settings.token:
        logging.getLogger("discord").setLevel(logging.WARNING)
        logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
        run_loop(_serve(settings))
    elif or_demo:
        from bot.cli.demo.command import demo

        click.echo(f"{NO_TOKEN}\nUntil then, here is the demo.")
        context.invoke(demo)
    else:
        raise InputError(NO_TOKEN)


async def _serve(settings: Settings) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has no such handlers, and interrupts the loop instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    from bot.client import Jester  # After the handlers, since this is most of the start-up.

    _favour_clicks()
    if settings.metrics_port is None:
        await _host(Jester(settings), stop)
        return
    require_prometheus()
    from bot.cli.metrics import Metrics

    metrics = Metrics()
    bot = Jester(settings, http_trace=metrics.trace)
    async with metrics.serving(bot, settings.metrics_host, settings.metrics_port):
        await _host(bot, stop)


def _favour_clicks() -> None:
    # A click needs the interpreter several times, and each may wait this long for a thread that is working out chances.
    sys.setswitchinterval(0.002)
    gc.freeze()  # What has been imported is never garbage, and need not lengthen every full collection.
    gc.set_threshold(10_000)  # A click's objects are then gone before a collection can move them up a generation.


def require_prometheus() -> None:
    if not find_spec("prometheus_client"):
        raise InputError(
            'JESTER_METRICS_PORT needs the "metrics" extra. In Jester\'s folder, run: pip install ".[metrics]"'
        )


async def _host(bot: "Jester", stop: asyncio.Event) -> None:
    """Run until a signal, the loss of Discord for good, or the loss of the shards to another process."""
    from bot.chat.transport.permissions import invite_link
    from bot.chat.transport.session_starts import wait_for_allowance

    async def connect() -> None:
        await bot.login(bot.settings.token)
        click.echo(f"Invite {bot.user} to a server: {invite_link(bot.application_id or 0)}")
        await wait_for_allowance(bot)
        await bot.connect()

    async def once_ready(work: Callable[[], Awaitable[None]]) -> None:
        await bot.wait_until_ready()
        await work()

    async with bot:
        works = connect(), once_ready(bot.scheduler.run), once_ready(bot.database.guard), stop.wait()
        connection, *others = map(asyncio.create_task, works)
        (first, *_), _ = await asyncio.wait([connection, *others], return_when=asyncio.FIRST_COMPLETED)
        for task in others:
            task.cancel()
        if not connection.done():
            await bot.close()
            connection.cancel()
        with discord_errors():
            first.result()


@contextmanager
def discord_errors() -> Iterator[None]:
    """Explain a failure to log in or connect."""
    import discord

    from bot.chat.transport.api import NETWORK_ERRORS

    try:
        yield
    except discord.LoginFailure:
        raise InputError("Discord refused DISCORD_TOKEN. Reset it under Bot in the Developer Portal.") from None
    except discord.ConnectionClosed as error:
        advice = CLOSE_ADVICE.get(error.code, "Upgrade Jester, and check DISCORD_GATEWAY_URL if it is set.")
        raise InputError(f"Discord closed the connection for good, with code {error.code}. {advice}") from None
    except discord.GatewayNotFound as error:
        raise UnreachableError(f"Cannot reach Discord: {error.__cause__}") from None
    except NETWORK_ERRORS as error:
        raise UnreachableError(f"Cannot reach Discord: {str(error) or 'it did not answer in time'}") from None
