"""`jester copy-database`."""

import asyncio
from pathlib import Path

import click

from bot.cli.doctor import server_version
from bot.errors import InputError
from bot.settings import database_at
from bot.store import transfer
from bot.store.database import Database, is_url
from bot.store.engines import files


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
    if not (await server_version(source) if is_url(source) else files.inspect(Path(source))):
        raise InputError("FROM holds no Jester data. Are FROM and TO the right way round?")
    from bot.chat.house import stored_tables  # Imported late, since these bring in discord.py.
    from bot.client import PLUGINS

    async with Database(source, tables=stored_tables(PLUGINS)) as original, Database(target) as duplicate:
        await transfer.copy(original, duplicate, lambda table, rows: click.echo(f"ok  {table}: {rows:,}"))
