"""Files that are named on the command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from bot.content.text import encoding_note, read_file

PATH = click.Path(path_type=Path)


@contextmanager
def user_file(path: Path, most: int, what: str) -> Iterator[bytes]:
    """Yield a file's bytes. Once they have been read without an error, warn if their encoding was a guess."""
    yield (data := read_file(path, most, what))
    if note := encoding_note(data):
        click.echo(f"jester: {path}: {note}", err=True)
