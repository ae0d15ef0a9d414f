"""`jester doctor` and `jester backup`."""

import asyncio
from pathlib import Path

import click

from bot.cli.run import NO_TOKEN, discord_errors
from bot.content.shipped import content_of, lines_of, stock_options
from bot.errors import InputError
from bot.games.autoplay import deal
from bot.league.achievements import achievements
from bot.render.registry import LOOKS
from bot.settings import Settings, load_settings


@click.command()
def doctor() -> None:
    """Check the settings, data, database and token, and print the invite link."""
    settings = load_settings()
    click.echo("ok  settings")
    for mode, look in LOOKS.items():
        deal(mode, "", content_of(mode), stock_options(mode))
        lines_of(look.topic)
    lines_of("league")
    achievements()
    click.echo(f"ok  data: {len(LOOKS)} rulesets")
    click.echo(f"ok  database: {_examine(Path(settings.database))}")
    if not settings.token:
        raise InputError(NO_TOKEN)
    asyncio.run(_greet(settings))


def _examine(path: Path) -> str:
    from bot.store import files
    from bot.store.migrations import LATEST, check_version

    try:
        files.claim(path).release()
        use = ""
    except files.InUseError:
        use = ", in use by a running Jester"
    if not path.exists():
        return f"{path} will be created"
    check_version(version := files.inspect(path))
    return f"{path}, format {version}{use}" + f"; it will be backed up and brought to {LATEST}" * (0 < version < LATEST)


async def _greet(settings: Settings) -> None:
    import discord

    from bot.chat.permissions import invite_link
    from bot.client import point_at

    point_at(settings)
    async with discord.Client(intents=discord.Intents.none()) as client:
        with discord_errors():
            await client.login(settings.token)
        click.echo(f"ok  token: {client.user}\nInvite link: {invite_link(client.application_id or 0)}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database to FILE. The bot may keep running."""
    from bot.store import files

    files.copy(Path(load_settings().database), file)
    click.echo(f"Backed up to {file}.")
