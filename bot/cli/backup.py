"""`jester backup`."""

from pathlib import Path

import click

from bot.content.arguments import PATH
from bot.errors import InputError
from bot.settings import load_settings
from bot.store.database import is_url
from bot.store.engines import files


@click.command()
@click.argument("file", type=PATH)
def backup(file: Path) -> None:
    """Copy the SQLite database to FILE. The bot may keep running."""
    if is_url(place := load_settings().database):
        raise InputError("JESTER_DATABASE is a PostgreSQL database. Back that up with pg_dump.")
    files.copy(Path(place), file)
    click.echo(f"Backed up to {file}.")
