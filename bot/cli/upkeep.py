"""`jester doctor`, `backup` and `copy-database`."""

import asyncio
from pathlib import Path

import click

from bot.cli.run import NO_TOKEN, discord_errors, require_prometheus
from bot.content.shipped import content_of, lines_of, stock_options
from bot.errors import InputError
from bot.games.autoplay import deal
from bot.league.achievements import achievements
from bot.render.league import postscript
from bot.render.registry import LOOKS
from bot.settings import Settings, database_at, load_settings
from bot.store import files, transfer
from bot.store.database import Database, is_url, require_asyncpg
from bot.store.migrations import LATEST, check_version


@click.command()
def doctor() -> None:
    """Check the settings, data, database and token, and print the invite link."""
    settings = load_settings()
    if settings.metrics_port:
        require_prometheus()
    click.echo("ok  settings")
    for mode, look in LOOKS.items():
        deal(mode, "", content_of(mode), stock_options(mode))
        lines_of(look.topic)
    lines_of(postscript.TOPIC)
    achievements()
    click.echo(f"ok  data: {len(LOOKS)} rulesets")
    place = settings.database
    click.echo(f"ok  database: {asyncio.run(_examine_server(place)) if is_url(place) else _examine(Path(place))}")
    if not settings.token:
        raise InputError(NO_TOKEN)
    asyncio.run(_greet(settings))


async def _server_version(url: str) -> int:
    require_asyncpg()
    from bot.store import postgres

    connection = await postgres.connect(url)
    try:
        await postgres.check_fitness(connection)
        return await postgres.version_of(connection)
    finally:
        await connection.close()


async def _examine_server(url: str) -> str:
    check_version(version := await _server_version(url))
    if not version:
        return "PostgreSQL; its tables will be created"
    return f"PostgreSQL, format {version}" + f"; back it up, since it will be brought to {LATEST}" * (version < LATEST)


def _examine(path: Path) -> str:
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

    from bot.chat.transport.permissions import invite_link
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
    if is_url(place := load_settings().database):
        raise InputError("JESTER_DATABASE is a PostgreSQL database. Back that up with pg_dump.")
    files.copy(Path(place), file)
    click.echo(f"Backed up to {file}.")


@click.command("copy-database")
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
def copy_database(source: str, target: str) -> None:
    """Copy a stopped bot's database, and verify the copy. Each is a SQLite file or a postgresql:// URL."""
    try:
        source, target = database_at(source), database_at(target)
    except ValueError:
        raise InputError("FROM and TO must each be a file or a postgresql:// URL.") from None
    if source == target:
        raise InputError("FROM and TO are the same database.")
    asyncio.run(_copy(source, target))
    click.echo("Copied and verified. Set JESTER_DATABASE to the new database.")


async def _copy(source: str, target: str) -> None:
    if not is_url(source) and not await asyncio.to_thread(Path(source).is_file):
        raise InputError(f"There is no database at {source}.")
    if not (await _server_version(source) if is_url(source) else files.inspect(Path(source))):
        raise InputError("FROM holds no Jester data. Are FROM and TO the right way round?")
    async with Database(source) as original, Database(target) as duplicate:
        await transfer.copy(original, duplicate, lambda table, rows: click.echo(f"ok  {table}: {rows:,}"))
