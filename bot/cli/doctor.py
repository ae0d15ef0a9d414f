"""`jester doctor`."""

import asyncio
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from bot.cli.run import NO_TOKEN, discord_errors, require_prometheus
from bot.content.faces import kinds_by_emoji
from bot.content.shipped import content_of, lines_of, stock_options
from bot.content.zones import zone_of
from bot.errors import InputError
from bot.games.autoplay import deal
from bot.games.registry import RULESETS, listed_modes
from bot.render.look import look_of
from bot.settings import Settings, load_settings
from bot.store.database import is_url, require_asyncpg
from bot.store.engines import files
from bot.store.engines.migrations import LATEST, check_version

GUILD_INSTALL = "0"
USER_INSTALL = "1"


@click.command()
def doctor() -> None:
    """Check the settings, data, database and token, and print the invite link."""
    from bot.client import PLUGINS  # Imported late, since it brings in discord.py.

    settings = load_settings()
    if settings.metrics_port:
        require_prometheus()
    click.echo("ok  settings")
    for mode in RULESETS:
        deal(mode, "", content_of(mode), stock_options(mode))
        lines_of(look_of(mode).topic)
    for plugin in PLUGINS:
        for load in plugin.data:
            load()
    zone_of("UTC")
    click.echo(f"ok  data: {len(listed_modes())} rulesets, {len(kinds_by_emoji())} faces")
    place = settings.database
    click.echo(f"ok  database: {asyncio.run(_examine_server(place)) if is_url(place) else _examine(Path(place))}")
    if not settings.token:
        raise InputError(NO_TOKEN)
    asyncio.run(_greet(settings))


async def server_version(url: str) -> int:
    require_asyncpg()
    from bot.store.engines import postgres

    await postgres.check_sessions(url)
    connection = await postgres.connect(url)
    try:
        await postgres.check_fitness(connection)
        return await postgres.version_of(connection)
    finally:
        connection.terminate()


async def _examine_server(url: str) -> str:
    check_version(version := await server_version(url))
    if not version:
        return "PostgreSQL; its tables will be created"
    if version < LATEST:
        return f"PostgreSQL, format {version}; back it up, since it will be brought to {LATEST}"
    return f"PostgreSQL, format {version}"


def _examine(path: Path) -> str:
    try:
        files.claim(path).release()
        in_use = False
    except files.InUseError:
        in_use = True
    if not path.exists():
        return f"{path} will be created"
    check_version(version := files.inspect(path))
    state = f"{path}, format {version}, in use by a running Jester" if in_use else f"{path}, format {version}"
    return f"{state}; it will be backed up and brought to {LATEST}" if 0 < version < LATEST else state


async def _greet(settings: Settings) -> None:
    import discord

    from bot.chat.transport import deadlines
    from bot.chat.transport.permissions import invite_link
    from bot.client import point_at

    point_at(settings)
    async with discord.Client(intents=discord.Intents.none()) as client:
        deadlines.install(client.http)
        with discord_errors():
            await client.login(settings.token)
            application = await client.http.application_info()
        click.echo(f"ok  token: {client.user}")
        click.echo("\n".join(f"!!  {one}" for one in _installation_problems(application)) or "ok  installation")
        click.echo(f"Invite link: {invite_link(client.application_id or 0)}")


def _installation_problems(application: Mapping[str, Any]) -> Iterator[str]:
    """Yield what to change on the Developer Portal's Installation tab, whose defaults add commands but no bot."""
    kinds = application.get("integration_types_config") or {}
    if USER_INSTALL in kinds:
        yield "Jester plays only in servers. In the Developer Portal, under Installation, untick User Install."
    if kinds and GUILD_INSTALL not in kinds:
        yield "No server can add Jester. In the Developer Portal, under Installation, tick Guild Install."
    link = kinds.get(GUILD_INSTALL, {}).get("oauth2_install_params") or application.get("install_params")
    if link and "bot" not in link["scopes"] and not application.get("custom_install_url"):
        yield (
            "The Add App link adds commands without the bot, which then cannot post. "
            "In the Developer Portal, under Installation, set Install Link to None, and use the link below."
        )
