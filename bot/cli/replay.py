"""`jester replay`."""

import json
from pathlib import Path

import click

from bot.content import records
from bot.content.documents import json_values
from bot.content.text import decode, read_file
from bot.errors import InputError
from bot.games import record
from bot.render.story import narrator_of, transcript


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one result a line instead of the log.")
def replay(file: Path, *, as_json: bool) -> None:
    """Play each record in FILE again."""
    count = 0
    for count, value in enumerate(json_values(decode(read_file(file, records.MOST_BYTES, "record file"))), 1):
        try:
            game, names, moves = records.open_record(value)
            events = list(record.replay(game, moves))
        except InputError as error:
            raise InputError(f"Record {count}: {error}") from None
        finished = game.prompt() is None
        if as_json:
            click.echo(json.dumps({"finished": finished, **game.result(names)}, ensure_ascii=False))
        else:
            click.echo("\n".join(transcript(narrator_of(game, names, whole=True), events)))
            if not finished:
                click.echo("\nThe record ends here, before the game did.")
    if not count:
        raise InputError(f"{file} holds no record.")
