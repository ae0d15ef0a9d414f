"""`jester demo`: the real bot in a simulated server, in the local browser."""

import asyncio
import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import click

from bot.errors import JesterError
from bot.language import ENGLISH, languages, speaking
from bot.settings import Settings, load_settings

EXTRA_MODULES = ("simcord", "markdown_it", "linkify_it", "regex")
# The simulated server has no rate limit to stay under.
CALLS_PER_SECOND = 1e9


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Serve on this port, not on any free one.")
@click.option("--no-browser", is_flag=True, help="Print the URL without opening it.")
@click.option("--language", type=click.Choice(languages()), default=ENGLISH, help="Start in this language.")
def demo(port: int, no_browser: bool, language: str) -> None:
    """Play in a simulated server in your browser, with no token."""
    if not all(find_spec(module) for module in EXTRA_MODULES):
        raise JesterError('The demo needs the "demo" extra. In Jester\'s folder, run: pip install ".[demo]"')
    configured = load_settings()
    with suppress(KeyboardInterrupt), TemporaryDirectory(prefix="jester-demo-") as folder:
        settings = Settings(
            database=str(Path(folder) / "demo.db"),
            turn_seconds=configured.turn_seconds,
            beat_seconds=configured.beat_seconds,
            shard_count=1,
        )
        asyncio.run(_serve(settings, port, language, open_browser=not no_browser))


async def _serve(settings: Settings, port: int, language: str, *, open_browser: bool) -> None:
    """Run the bot, its server and the page until a signal or the page ends them."""
    # Imported here, so that the other commands start quickly and work without the extra.
    from bot.chat.languages import SERVER
    from bot.chat.transport import payloads
    from bot.chat.transport.rate_limit import Rank
    from bot.cli.demo.exhibition import Exhibition
    from bot.cli.demo.guests import Guests
    from bot.cli.demo.preview import live_preview
    from bot.cli.demo.server import simulated_server
    from bot.client import Jester
    from cogs.welcome.cards import play_panel
    from cogs.welcome.greeting import greet

    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))

    bot = Jester(settings, calls_per_second=CALLS_PER_SECOND)
    async with simulated_server(bot) as server, live_preview(server, port) as preview:
        spoken = bot.house.languages
        await spoken.choose(server.guild_id, SERVER, language)
        # Simulated members have no locale of their own, so `/settings language` switches their private answers too.
        spoken.of_member = lambda interaction: spoken.of(server.guild_id, interaction.channel_id)  # type: ignore[method-assign]
        with speaking(language):
            await greet(bot.house, server.guild_id)
            await bot.house.api.send(server.courtyard.id, Rank.SHOW, payloads.message(play_panel()), "play panel")
        _announce(preview.url, open_browser=open_browser)
        guests = Guests(bot.house, server.guests)
        exhibition = Exhibition(bot.house, server.guild_id, server.arena.id, server.guests)
        jobs = bot.scheduler.run(), guests.run(), exhibition.run(), preview.wait_closed(), stop.wait()
        tasks = [asyncio.create_task(job) for job in jobs]
        done, running = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in running:
            task.cancel()
        await asyncio.wait(tasks)
        for task in done:
            task.result()


def _announce(url: str, *, open_browser: bool) -> None:
    click.echo(f"Jester's demo is at {url}")
    if not _has_screen():
        port = urlsplit(url).port
        click.echo("This machine has no screen. On yours, open an SSH tunnel, then that URL:")
        click.echo(f"  ssh -N -L {port}:127.0.0.1:{port} USER@THIS-MACHINE")
    elif open_browser:
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    click.echo("Nothing is saved. Press Ctrl-C to stop.")


def _has_screen() -> bool:
    if os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        return True
    return sys.platform in {"darwin", "win32"} and "SSH_CONNECTION" not in os.environ
